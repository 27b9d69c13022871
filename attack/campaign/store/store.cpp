#include "attack/campaign/store/store.hpp"

#include <fmt/format.h>

#include <deque>
#include <thread>

#include "attack/campaign/store/scripts.hpp"
#include "support/text.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

using std::to_string;

/// A stream entry is its id, then its fields and their values. Both streams start with the job's.
RedisReply entry_value(const RedisReply& entry, std::size_t field) { return entry[1][2 * field + 1]; }

Job job_of(const RedisReply& entry) {
  return {.id = entry_value(entry, 0).number(),
          .phase = entry_value(entry, 1).text() == phase_name(Phase::query) ? Phase::query : Phase::search,
          .range = {entry_value(entry, 2).number(), entry_value(entry, 3).number()}};
}

}  // namespace

void check_campaign_name(std::string_view name) {
  constexpr std::size_t longest = 200;
  if (name.empty() || name.size() > longest || printable(name, longest) != name) {
    throw InputError(
        fmt::format("the campaign name '{}' must be 1 to {} bytes of printable text", printable(name), longest));
  }
}

std::string campaign_key_prefix(std::string_view name) { return fmt::format("forsmith:1:{{{}}}:", name); }

CampaignStore::CampaignStore(const CampaignAddress& address)
    : redis_(address.redis),
      prefix_(campaign_key_prefix(address.name)),
      name_(fmt::format("campaign '{}' in {}", printable(address.name, 200), redis_.name())) {
  for (const char* const part : {"definition", "state", "work", "records", "members", "leader"}) {
    script_keys_.push_back(key(part));
  }
}

std::string CampaignStore::key(std::string_view part) const { return prefix_ + std::string(part); }

std::optional<std::string> CampaignStore::get(std::string_view part) {
  const RedisReply reply = redis_.run({"GET", key(part)});
  return reply.is_nil() ? std::nullopt : std::optional(std::string(reply.text()));
}

RedisReply CampaignStore::run_script(std::string_view script, const RedisConnection::Arguments& arguments) {
  // The whole text is sent each time, since a restart makes Redis forget its scripts.
  const std::string text = fmt::format("{}{}", scripts::prelude, script);
  const std::string key_count = to_string(script_keys_.size());
  RedisConnection::Arguments command = {"EVAL", text, key_count};
  command.insert(command.end(), script_keys_.begin(), script_keys_.end());
  command.insert(command.end(), arguments.begin(), arguments.end());
  return redis_.run(command);
}

void CampaignStore::define(std::string_view text, std::string_view revision) {
  run_script(scripts::define, {text, revision});
}

std::chrono::milliseconds CampaignStore::lead(std::string_view member) {
  return std::chrono::milliseconds(run_script(scripts::lead, {member, to_string(lease.count())}).number());
}

void CampaignStore::resign(std::string_view member, std::string_view status) {
  run_script(scripts::resign, {member, status});
}

std::uint64_t CampaignStore::queries_handed_out() {
  const RedisReply reply = redis_.run({"HGET", key("state"), phase_name(Phase::query)});
  return reply.is_nil() ? 0 : reply.number();
}

std::uint64_t CampaignStore::publish(const std::optional<Order>& order) {
  if (!order) return run_script(scripts::order, {"pause", "0", "0"}).number();
  return run_script(scripts::order, {phase_name(order->phase), to_string(order->end), to_string(order->largest_job)})
      .number();
}

Claim CampaignStore::claim(std::string_view member, std::string_view revision, std::uint64_t queries,
                           std::uint64_t tries) {
  using enum Claim::Kind;
  const RedisReply reply =
      run_script(scripts::claim, {member, revision, to_string(lease.count()), to_string(queries), to_string(tries)});
  const std::string_view kind = reply[0].text();
  if (kind == "idle") return {idle};
  if (kind == "leaderless") return {leaderless};
  if (kind == "outdated") return {outdated};
  if (kind == "closed") return {reply[1].text() == "forged" ? forged : exhausted};
  return {kind == "new" ? fresh : reclaimed, job_of(reply[2]), reply[1].number()};
}

bool CampaignStore::commit(const Record& record) {
  const Job& job = record.job;
  return run_script(scripts::commit,
                    {"job", to_string(job.id), "phase", phase_name(job.phase), "first", to_string(job.range.first),
                     "count", to_string(job.range.count), "work", to_string(record.work), "fetched",
                     to_string(record.fetched), "refused", record.refused ? "1" : "0", "microseconds",
                     to_string(record.microseconds), "data", as_text(record.data)})
             .number() == 1;
}

Attendance CampaignStore::heartbeat(std::string_view member, unsigned threads, std::span<const std::uint64_t> jobs) {
  std::vector<std::string> words = {std::string(member), to_string(threads), to_string(lease.count())};
  for (const std::uint64_t job : jobs) words.push_back(to_string(job));
  const RedisReply reply = run_script(scripts::heartbeat, {words.begin(), words.end()});
  return {reply[0].number(), reply[1].number()};
}

void CampaignStore::leave(std::string_view member) {
  run_script(scripts::leave, {member, to_string(2 * lease.count())});
}

std::uint64_t CampaignStore::members() { return redis_.run({"HLEN", key("members")}).number(); }

std::vector<Record> CampaignStore::read(std::string& position, std::chrono::milliseconds wait) {
  if (position.empty()) position = "0";
  const std::string stream = key("records");
  const RedisReply reply =
      wait.count() > 0
          ? redis_.run({"XREAD", "COUNT", "8", "BLOCK", to_string(wait.count()), "STREAMS", stream, position})
          : redis_.run({"XREAD", "COUNT", "8", "STREAMS", stream, position});
  const std::uint64_t connection = redis_.connections_made();
  if (connection != checked_connection_ && position != "0" &&
      redis_.run({"XRANGE", stream, position, position}).size() == 0) {
    throw Disconnected(fmt::format("the {} has lost its last records", name_));
  }
  checked_connection_ = connection;
  std::vector<Record> records;
  if (reply.size() == 0) return records;
  const RedisReply entries = reply[0][1];
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const RedisReply entry = entries[i];
    position = entry[0].text();
    records.push_back({.job = job_of(entry),
                       .work = entry_value(entry, 4).number(),
                       .fetched = entry_value(entry, 5).number(),
                       .refused = entry_value(entry, 6).number() != 0,
                       .microseconds = entry_value(entry, 7).number(),
                       .data = to_bytes(entry_value(entry, 8).text())});
  }
  return records;
}

std::map<std::size_t, Bytes> CampaignStore::forgeries() {
  const RedisReply reply = redis_.run({"HGETALL", key("forgeries")});
  std::map<std::size_t, Bytes> all;
  for (std::size_t i = 0; i < reply.size(); i += 2) all[reply[i].number()] = to_bytes(reply[i + 1].text());
  return all;
}

std::map<std::size_t, Bytes> CampaignStore::forgeries(std::size_t first, std::size_t count) {
  std::vector<std::string> words = {"HMGET", key("forgeries")};
  for (std::size_t i = 0; i < count; ++i) words.push_back(to_string(first + i));
  const RedisReply reply = redis_.run({words.begin(), words.end()});
  std::map<std::size_t, Bytes> found;
  for (std::size_t i = 0; i < count; ++i) {
    if (!reply[i].is_nil()) found[first + i] = to_bytes(reply[i].text());
  }
  return found;
}

void CampaignStore::add_forgeries(const std::map<std::size_t, Bytes>& forgeries) {
  if (forgeries.empty()) return;
  std::deque<std::string> words = {key("forgeries")};
  RedisConnection::Arguments command = {"HSET", words.front()};
  for (const auto& [target, signature] : forgeries) {
    command.insert(command.end(), {words.emplace_back(to_string(target)), as_text(signature)});
  }
  redis_.run(command);
}

void CampaignStore::set_summary(std::string_view text) { redis_.run({"SET", key("summary"), text}); }

void CampaignStore::erase() {
  const std::string forgeries = key("forgeries");
  const std::string summary = key("summary");
  RedisConnection::Arguments command = {"DEL", forgeries, summary};
  command.insert(command.end(), script_keys_.begin(), script_keys_.end());
  redis_.run(command);
}

bool delete_campaign(const CampaignAddress& address) {
  CampaignStore store(address);
  // Only a living leader keeps the lead for longer than one lease.
  const Clock::time_point deadline = Clock::now() + CampaignStore::lease + std::chrono::milliseconds(200);
  while (store.has_leader()) {
    if (Clock::now() > deadline)
      throw InputError(fmt::format("a forge is running the {}; stop it first", store.name()));
    WorkWatch::check();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  const bool existed = store.definition().has_value();
  store.erase();
  return existed;
}

}  // namespace forsmith
