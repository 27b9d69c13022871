#include "schemes/kernels/opencl/devices.hpp"

#include "support/errors.hpp"

#ifdef FORSMITH_OPENCL

#include <algorithm>
#include <bit>
#include <map>

#include "schemes/kernels/opencl/api.hpp"
#include "schemes/kernels/opencl/source.hpp"
#include "support/text.hpp"

namespace forsmith::opencl {
namespace {

std::vector<cl_device_id> find_device_ids() {
  constexpr cl_uint most = 64;
  std::array<cl_platform_id, most> platforms{};
  cl_uint platform_count = 0;
  // Where there is no platform, or a platform has no device, these calls fail.
  if (FORSMITH_CL(clGetPlatformIDs)(most, platforms.data(), &platform_count) != CL_SUCCESS) platform_count = 0;
  std::vector<cl_device_id> found;
  for (cl_platform_id platform : std::span(platforms).first(std::min(platform_count, most))) {
    std::array<cl_device_id, most> ids{};
    cl_uint count = 0;
    if (FORSMITH_CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, most, ids.data(), &count) != CL_SUCCESS) continue;
    found.insert(found.end(), ids.begin(), ids.begin() + std::min(count, most));
  }
  if (found.empty()) throw EnvironmentError("no OpenCL driver offers a device; install your GPU's driver");
  return found;
}

template <class Value>
Value device_property(cl_device_id id, cl_device_info property) {
  Value value{};
  FORSMITH_CL_CALL(clGetDeviceInfo, id, property, sizeof value, &value, nullptr);
  return value;
}

std::string device_name(cl_device_id id) {
  return printable(trimmed(device_property<std::array<char, 1024>>(id, CL_DEVICE_NAME).data()), 100);
}

class OpenClDevice final : public Device {
 public:
  OpenClDevice(cl_device_id id, std::size_t number)
      : id_(id),
        name_(fmt::format("opencl:{} ({})", number, device_name(id))),
        context_(FORSMITH_CL_MAKE(clCreateContext, clReleaseContext, nullptr, 1U, &id_, nullptr, nullptr)),
        queue_(FORSMITH_CL_MAKE(clCreateCommandQueue, clReleaseCommandQueue, context_.get(), id, 0U)),
        given_(make_buffer(CL_MEM_READ_ONLY, given_bytes)),
        hits_(make_buffer(CL_MEM_READ_WRITE, (1 + most_hits) * sizeof(cl_uint))) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] bool takes(const SievePlan& plan) const override { return element_bytes(plan) != 0; }

  [[nodiscard]] std::vector<std::uint32_t> sift(const SievePlan& plan, std::uint32_t first,
                                                std::size_t count) override {
    const cl_uint preferred = device_property<cl_uint>(
        id_, element_bytes(plan) == 4 ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT : CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG);
    const unsigned width = std::bit_floor(std::clamp(preferred, 1U, 16U));
    const Source source = write_source(plan, width);
    cl_kernel kernel = kernel_for(source.text);
    cl_uint found = 0;
    write(given_, source.given.data(), source.given.size());
    write(hits_, &found, sizeof found);
    set_arguments(kernel, given_.get(), first, static_cast<cl_uint>(count), hits_.get(), cl_uint{most_hits});
    launch(kernel, divide_up(count, width));

    read_hits(0, &found, 1);
    if (found > most_hits) throw EnvironmentError("it reported far too many hits");
    std::vector<std::uint32_t> hits(found);
    if (found > 0) read_hits(1, hits.data(), found);
    return hits;
  }

 private:
  /// More than the longest plan has, and no more than every device must allow.
  static constexpr std::size_t given_bytes = std::size_t{16} << 10U;

  [[nodiscard]] Owned<cl_mem> make_buffer(cl_mem_flags flags, std::size_t bytes) const {
    return FORSMITH_CL_MAKE(clCreateBuffer, clReleaseMemObject, context_.get(), flags, bytes, nullptr);
  }

  void write(const Owned<cl_mem>& buffer, const void* data, std::size_t bytes) const {
    FORSMITH_CL_CALL(clEnqueueWriteBuffer, queue_.get(), buffer.get(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr);
  }

  void read_hits(std::size_t first, cl_uint* out, std::size_t count) const {
    FORSMITH_CL_CALL(clEnqueueReadBuffer, queue_.get(), hits_.get(), CL_TRUE, first * sizeof(cl_uint),
                     count * sizeof(cl_uint), out, 0, nullptr, nullptr);
  }

  template <class... Values>
  static void set_arguments(cl_kernel kernel, Values... values) {
    cl_uint index = 0;
    (FORSMITH_CL_CALL(clSetKernelArg, kernel, index++, sizeof(Values), &values), ...);  // NOLINT(*-sizeof-expression)
  }

  void launch(cl_kernel kernel, std::size_t items) const {
    // Left to choose, a driver may compile the kernel again for each size of work group.
    std::size_t group = 0;
    FORSMITH_CL_CALL(clGetKernelWorkGroupInfo, kernel, id_, CL_KERNEL_WORK_GROUP_SIZE, sizeof group, &group, nullptr);
    group = std::clamp<std::size_t>(group, 1, 128);
    const std::size_t all = divide_up(items, group) * group;
    FORSMITH_CL_CALL(clEnqueueNDRangeKernel, queue_.get(), kernel, 1, nullptr, &all, &group, 0, nullptr, nullptr);
  }

  cl_kernel kernel_for(const std::string& text) {
    if (const auto known = kernels_.find(text); known != kernels_.end()) return known->second.get();
    // Each length of message has its own program, and the messages may be of any number of lengths.
    constexpr std::size_t most_kept = 256;
    if (kernels_.size() >= most_kept) kernels_.clear();
    const char* lines = text.c_str();
    const auto program =
        FORSMITH_CL_MAKE(clCreateProgramWithSource, clReleaseProgram, context_.get(), 1U, &lines, nullptr);
    if (const cl_int status = FORSMITH_CL(clBuildProgram)(program.get(), 1, &id_, "-w", nullptr, nullptr);
        status != CL_SUCCESS) {
      std::string log(std::size_t{1} << 20U, '\0');
      FORSMITH_CL(clGetProgramBuildInfo)(program.get(), id_, CL_PROGRAM_BUILD_LOG, log.size(), log.data(), nullptr);
      throw EnvironmentError(fmt::format("its driver could not compile the kernel (OpenCL error {}): {}", status,
                                         printable(log.c_str(), 400)));
    }
    return kernels_.emplace(text, FORSMITH_CL_MAKE(clCreateKernel, clReleaseKernel, program.get(), "sift"))
        .first->second.get();
  }

  cl_device_id id_;
  std::string name_;
  Owned<cl_context> context_;
  Owned<cl_command_queue> queue_;
  Owned<cl_mem> given_;
  Owned<cl_mem> hits_;
  std::map<std::string, Owned<cl_kernel>> kernels_;
};

}  // namespace

std::vector<DeviceEntry> list_devices() {
  std::vector<DeviceEntry> entries;
  for (cl_device_id id : find_device_ids()) {
    entries.push_back(
        {device_name(id), (device_property<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0});
  }
  return entries;
}

std::unique_ptr<Device> open_device(std::size_t number) {
  const std::vector<cl_device_id> ids = find_device_ids();
  if (number >= ids.size()) {
    throw EnvironmentError(fmt::format("there is no opencl:{}; the last device is opencl:{}", number, ids.size() - 1));
  }
  return std::make_unique<OpenClDevice>(ids[number], number);
}

}  // namespace forsmith::opencl

#else

namespace forsmith::opencl {

constexpr const char* left_out = "this Forsmith was built without OpenCL; install its headers and build again";

std::vector<DeviceEntry> list_devices() { throw EnvironmentError(left_out); }
std::unique_ptr<Device> open_device(std::size_t /*number*/) { throw EnvironmentError(left_out); }

}  // namespace forsmith::opencl

#endif
