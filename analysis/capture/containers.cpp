// libcrypto before 3.5 cannot verify SLH-DSA, but it parses the containers of any algorithm.

#include "analysis/capture/containers.hpp"

#include <fmt/format.h>
#include <openssl/cms.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <array>

#include "schemes/files/libcrypto.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// Makes `CMS_signed_get0_data_by_OBJ` refuse an attribute that occurs twice or has several values.
constexpr int exactly_one_value = -3;

Bytes drained(BIO* source) {
  Bytes bytes;
  std::array<std::uint8_t, 4096> buffer{};
  for (int size = 0; (size = BIO_read(source, buffer.data(), buffer.size())) > 0;) {
    append(bytes, ByteView(buffer).first(static_cast<std::size_t>(size)));
  }
  return bytes;
}

std::string name_text(const X509_NAME* name) {
  const LibcryptoPointer<BIO> sink(BIO_new(BIO_s_mem()), BIO_free_all);
  if (!sink || X509_NAME_print_ex(sink.get(), name, 0, XN_FLAG_RFC2253 & ~ASN1_STRFLGS_ESC_MSB) < 0) return {};
  return printable(as_text(drained(sink.get())));
}

Bytes issuer_and_serial(const X509_NAME* issuer, const ASN1_INTEGER* serial) {
  return concatenate({serialise_der(issuer, i2d_X509_NAME), serialise_der(serial, i2d_ASN1_INTEGER)});
}

SignerName subject_of(X509* certificate) {
  const X509_NAME* const subject = X509_get_subject_name(certificate);
  return {to_bytes(public_key_bytes(X509_get_X509_PUBKEY(certificate))),
          to_bytes(string_bytes(X509_get0_subject_key_id(certificate))), serialise_der(subject, i2d_X509_NAME),
          issuer_and_serial(X509_get_issuer_name(certificate), X509_get0_serialNumber(certificate)),
          name_text(subject)};
}

/// Takes over `authority`, the parsed extension that identifies the issuer's key, which may be null.
SignerName issuer_named(const X509_NAME* issuer, void* authority) {
  const LibcryptoPointer<AUTHORITY_KEYID> extension(static_cast<AUTHORITY_KEYID*>(authority), AUTHORITY_KEYID_free);
  return {.key_identifier = extension ? to_bytes(string_bytes(extension->keyid)) : Bytes(),
          .subject = serialise_der(issuer, i2d_X509_NAME),
          .text = name_text(issuer)};
}

/// Certificates, revocation lists and requests are all SEQUENCE {what is signed, algorithm, signature}. The signed
/// bytes are taken from the file as they stand, since encoding them again might change them.
SignedItem x509_item(ItemKind kind, ByteView der, const ASN1_BIT_STRING* signature, const X509_ALGOR* algorithm) {
  std::vector<Bytes> members = sequence_members(der);
  if (members.empty()) refuse_asn1();
  SignedItem item{.kind = kind,
                  .signature = to_bytes(string_bytes(signature)),
                  .content = owned_message(std::move(members.front())),
                  .algorithm = algorithm_of(algorithm->algorithm)};
  constexpr long unused_bits = 7;
  if ((signature->flags & unused_bits) != 0) item.defect = "its signature is not a whole number of bytes";
  return item;
}

SignedItem certificate_item(const X509* certificate, ByteView der) {
  const ASN1_BIT_STRING* signature = nullptr;
  const X509_ALGOR* algorithm = nullptr;
  X509_get0_signature(&signature, &algorithm, certificate);
  SignedItem item = x509_item(ItemKind::certificate, der, signature, algorithm);
  item.signer = issuer_named(X509_get_issuer_name(certificate),
                             X509_get_ext_d2i(certificate, NID_authority_key_identifier, nullptr, nullptr));
  item.subject_key = to_bytes(public_key_bytes(X509_get_X509_PUBKEY(certificate)));
  // A certificate that is its own issuer, and identifies no other key, is signed by the key that it holds.
  if (X509_NAME_cmp(X509_get_issuer_name(certificate), X509_get_subject_name(certificate)) == 0 &&
      item.signer.key_identifier.empty()) {
    item.signer.key = item.subject_key;
  }
  if (X509_ALGOR_cmp(algorithm, X509_get0_tbs_sigalg(certificate)) != 0)
    item.defect = "it names two different algorithms";
  return item;
}

SignedItem revocation_list_item(const X509_CRL* list, ByteView der) {
  const ASN1_BIT_STRING* signature = nullptr;
  const X509_ALGOR* algorithm = nullptr;
  X509_CRL_get0_signature(list, &signature, &algorithm);
  SignedItem item = x509_item(ItemKind::revocation_list, der, signature, algorithm);
  item.signer = issuer_named(X509_CRL_get_issuer(list),
                             X509_CRL_get_ext_d2i(list, NID_authority_key_identifier, nullptr, nullptr));
  return item;
}

SignedItem request_item(X509_REQ* request, ByteView der) {
  const ASN1_BIT_STRING* signature = nullptr;
  const X509_ALGOR* algorithm = nullptr;
  X509_REQ_get0_signature(request, &signature, &algorithm);
  SignedItem item = x509_item(ItemKind::request, der, signature, algorithm);
  item.signer = {.key = to_bytes(public_key_bytes(X509_REQ_get_X509_PUBKEY(request))),
                 .text = name_text(X509_REQ_get_subject_name(request))};
  return item;
}

/// RFC 5652, section 5.4: the attributes are signed as a SET, in the order in which they were sent.
SignedAttributes signed_attributes(const CMS_SignerInfo* signer, const ASN1_OBJECT* digest_algorithm) {
  Bytes members;
  for (int i = 0; i < CMS_signed_get_attr_count(signer); ++i) {
    append(members, serialise_der(CMS_signed_get_attr(signer, i), i2d_X509_ATTRIBUTE));
  }
  std::array<unsigned char, 8> header{};
  unsigned char* end = header.data();
  ASN1_put_object(&end, /*constructed=*/1, static_cast<int>(members.size()), V_ASN1_SET, V_ASN1_UNIVERSAL);
  const auto* const digest = static_cast<const ASN1_OCTET_STRING*>(CMS_signed_get0_data_by_OBJ(
      signer, OBJ_nid2obj(NID_pkcs9_messageDigest), exactly_one_value, V_ASN1_OCTET_STRING));
  return {concatenate({ByteView(header.data(), end), members}), to_bytes(string_bytes(digest)),
          Prehash::from_oid(serialise_der(digest_algorithm, i2d_ASN1_OBJECT)), algorithm_of(digest_algorithm).name};
}

bool names_content_type(const CMS_SignerInfo* signer, const ASN1_OBJECT* type) {
  if (CMS_signed_get_attr_count(signer) <= 0) return OBJ_obj2nid(type) == NID_pkcs7_data;
  const auto* const named = static_cast<const ASN1_OBJECT*>(
      CMS_signed_get0_data_by_OBJ(signer, OBJ_nid2obj(NID_pkcs9_contentType), exactly_one_value, V_ASN1_OBJECT));
  return named != nullptr && OBJ_cmp(named, type) == 0;
}

SignedItem signer_item(CMS_ContentInfo* cms, CMS_SignerInfo* signer, const STACK_OF(X509) * certificates) {
  X509_ALGOR* digest_algorithm = nullptr;
  X509_ALGOR* algorithm = nullptr;
  CMS_SignerInfo_get0_algs(signer, nullptr, nullptr, &digest_algorithm, &algorithm);
  SignedItem item{.kind = ItemKind::cms,
                  .signature = to_bytes(string_bytes(CMS_SignerInfo_get0_signature(signer))),
                  .algorithm = algorithm_of(algorithm->algorithm)};
  if (CMS_signed_get_attr_count(signer) > 0) item.attributes = signed_attributes(signer, digest_algorithm->algorithm);
  if (!names_content_type(signer, CMS_get0_eContentType(cms)))
    item.defect = "its content's type is not the one that was signed";

  ASN1_OCTET_STRING* key_identifier = nullptr;
  X509_NAME* issuer = nullptr;
  ASN1_INTEGER* serial = nullptr;
  CMS_SignerInfo_get0_signer_id(signer, &key_identifier, &issuer, &serial);
  item.signer.key_identifier = to_bytes(string_bytes(key_identifier));
  if (issuer != nullptr) item.signer.issuer_and_serial = issuer_and_serial(issuer, serial);
  for (int i = 0; i < sk_X509_num(certificates); ++i) {
    X509* const certificate = sk_X509_value(certificates, i);
    if (CMS_SignerInfo_cert_cmp(signer, certificate) == 0) item.signer = subject_of(certificate);
  }
  return item;
}

/// `content` is used if the structure has none of its own.
std::vector<SignedItem> cms_items(CMS_ContentInfo* cms, std::optional<Message> content) {
  if (OBJ_obj2nid(CMS_get0_type(cms)) != NID_pkcs7_signed) throw NotASignature("it is CMS, but not signed data");
  if (ASN1_OCTET_STRING** const attached = CMS_get0_content(cms); attached != nullptr && *attached != nullptr) {
    content = owned_message(to_bytes(string_bytes(*attached)));
  }
  const LibcryptoPointer<STACK_OF(X509)> certificates(CMS_get1_certs(cms),
                                                      [](STACK_OF(X509) * all) { sk_X509_pop_free(all, X509_free); });
  const LibcryptoPointer<STACK_OF(X509_CRL)> lists(
      CMS_get1_crls(cms), [](STACK_OF(X509_CRL) * all) { sk_X509_CRL_pop_free(all, X509_CRL_free); });
  const STACK_OF(CMS_SignerInfo)* const signers = CMS_get0_SignerInfos(cms);
  std::vector<SignedItem> items;
  for (int i = 0; i < sk_CMS_SignerInfo_num(signers); ++i) {
    items.push_back(signer_item(cms, sk_CMS_SignerInfo_value(signers, i), certificates.get()));
    items.back().content = content;
  }
  // Without a signer, the file is a bundle of certificates, and they are its point.
  const bool has_signer = !items.empty();
  for (int i = 0; i < sk_X509_num(certificates.get()); ++i) {
    const X509* const certificate = sk_X509_value(certificates.get(), i);
    items.push_back(certificate_item(certificate, serialise_der(certificate, i2d_X509)));
    items.back().is_enclosed = has_signer;
  }
  for (int i = 0; i < sk_X509_CRL_num(lists.get()); ++i) {
    const X509_CRL* const list = sk_X509_CRL_value(lists.get(), i);
    items.push_back(revocation_list_item(list, serialise_der(list, i2d_X509_CRL)));
    items.back().is_enclosed = has_signer;
  }
  ERR_clear_error();
  if (items.empty()) throw NotASignature("it is CMS with no signer and no certificate");
  return items;
}

std::vector<SignedItem> items_of_element(ByteView der) {
  if (const auto certificate = parse_der(der, d2i_X509, X509_free)) return {certificate_item(certificate.get(), der)};
  if (const auto list = parse_der(der, d2i_X509_CRL, X509_CRL_free)) return {revocation_list_item(list.get(), der)};
  if (const auto request = parse_der(der, d2i_X509_REQ, X509_REQ_free)) return {request_item(request.get(), der)};
  if (const auto cms = parse_der(der, d2i_CMS_ContentInfo, CMS_ContentInfo_free))
    return cms_items(cms.get(), std::nullopt);
  throw InputError("its ASN.1 is no well-formed certificate, revocation list, request or CMS");
}

}  // namespace

std::vector<SignedItem> container_items(ByteView der) {
  std::vector<SignedItem> items;
  do {
    const std::size_t length = asn1_element_length(der);
    std::ranges::move(items_of_element(der.first(length)), std::back_inserter(items));
    der = der.subspan(length);
  } while (items.front().kind != ItemKind::cms && starts_like_container(der));
  if (as_text(der).find_first_not_of(std::string_view("\r\n\0", 3)) != std::string_view::npos) {
    throw InputError(fmt::format("{} other bytes follow its ASN.1", der.size()));
  }
  return items;
}

std::vector<SignedItem> streamed_cms_items(const std::function<NextPiece()>& open) {
  std::uint64_t size = 0;
  const DetachedSignedData detached = detach_content(open(), [&](ByteView piece) { size += piece.size(); });
  const auto cms = parse_der(detached.ber, d2i_CMS_ContentInfo, CMS_ContentInfo_free);
  if (!cms) throw InputError("its ASN.1 is no well-formed CMS");
  const Message content(size, [open, size](const Message::Sink& sink) {
    std::uint64_t seen = 0;
    static_cast<void>(detach_content(open(), [&](ByteView piece) {
      seen += piece.size();
      if (seen <= size) sink(piece);
    }));
    if (seen != size) throw InputError("it changed while it was being read");
  });
  return cms_items(cms.get(), detached.had_content ? std::optional(content) : std::nullopt);
}

std::vector<SignedItem> smime_items(ByteView message) {
  const auto read_with = [&](int flags) {
    BIO* first_part = nullptr;
    const LibcryptoPointer<CMS_ContentInfo> cms(
        SMIME_read_CMS_ex(memory_source(message).get(), flags, &first_part, nullptr), CMS_ContentInfo_free);
    const LibcryptoPointer<BIO> content(first_part, BIO_free_all);
    ERR_clear_error();
    if (!cms) throw InputError("its S/MIME is damaged or cut short");
    return cms_items(cms.get(), content ? std::optional(owned_message(drained(content.get()))) : std::nullopt);
  };
  const auto has_signed_content = [](const SignedItem& item) {
    return !item.attributes || !item.attributes->function || !item.content ||
           item.attributes->function->digest(item.content->bytes()) == item.attributes->content_digest;
  };
  // The message does not say whether its first part was signed as text or as it stands.
  std::vector<SignedItem> as_text_part = read_with(0);
  return has_signed_content(as_text_part.front()) ? as_text_part : read_with(CMS_BINARY);
}

std::optional<Message> with_mime_line_ends(const Message& content) {
  constexpr std::size_t longest_text = std::size_t{16} << 20U;
  if (content.size() > longest_text) return std::nullopt;
  const Bytes bytes = content.bytes();
  const LibcryptoPointer<BIO> sink(BIO_new(BIO_s_mem()), BIO_free_all);
  if (!is_plain_text(decode_text(bytes)) || !sink || SMIME_crlf_copy(memory_source(bytes).get(), sink.get(), 0) != 1) {
    return std::nullopt;
  }
  Bytes converted = drained(sink.get());
  return converted == bytes ? std::nullopt : std::optional(owned_message(std::move(converted)));
}

SignerName name_in_certificate(ByteView der) {
  const auto certificate = parse_der(der, d2i_X509, X509_free);
  return certificate ? subject_of(certificate.get()) : SignerName();
}

}  // namespace forsmith
