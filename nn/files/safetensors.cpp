#include "nn/files/safetensors.hpp"

#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "engine/support/error.hpp"
#include "engine/support/random.hpp"
#include "engine/support/text.hpp"

namespace tavli::nn {
namespace {

constexpr std::size_t kLengthBytes = 8;
constexpr std::size_t kMaxHeaderBytes = 1 << 20;
constexpr const char* kMetadataKey = "__metadata__";

/// The JSON header of a file, and the data after it.
std::pair<std::string_view, std::string_view> split_file(std::string_view bytes) {
  if (bytes.empty()) throw InputError("it is empty");
  std::uint64_t length = 0;
  if (bytes.size() > kLengthBytes) std::memcpy(&length, bytes.data(), kLengthBytes);
  if (length == 0 || length > kMaxHeaderBytes || bytes[kLengthBytes] != '{') {
    throw InputError("it is not a safetensors file");
  }
  bytes.remove_prefix(kLengthBytes);
  if (length > bytes.size()) throw InputError("it is truncated: its header is cut short");
  return {bytes.substr(0, length), bytes.substr(length)};
}

}  // namespace

TensorFile::TensorFile(Format format)
    : metadata_{{"format", std::string(format.name)},
                {"format_version", std::to_string(format.version)}} {}

TensorFile TensorFile::parse(std::string_view bytes, Format format, Origin origin) {
  const auto [header_text, data] = split_file(bytes);
  TensorFile file;
  std::size_t used = 0;
  try {
    const auto header = nlohmann::json::parse(header_text);
    if (header.contains(kMetadataKey)) header.at(kMetadataKey).get_to(file.metadata_);
    file.check_format(format);
    for (const auto& [name, entry] : header.items()) {
      if (name == kMetadataKey) continue;
      const auto [begin, end] = entry.at("data_offsets").get<std::array<std::uint64_t, 2>>();
      if (end > data.size()) throw InputError("it is truncated: {} is cut short", quote(name));
      if (begin > end || end - begin > data.size() - used) {
        throw InputError("it is corrupt: {} has impossible offsets", quote(name));
      }
      used += end - begin;
      file.tensors_[name] = {entry.at("dtype").get<std::string>(),
                             entry.at("shape").get<Dimensions>(),
                             std::string(data.substr(begin, end - begin))};
    }
  } catch (const nlohmann::json::exception&) {
    throw InputError("it is corrupt: its header cannot be read");
  }
  if (used != data.size()) throw InputError("it is corrupt: it has bytes that no tensor owns");
  if (origin == Origin::kDisk && file.text("checksum") != file.content_checksum()) {
    throw InputError("it is corrupt: its checksum does not match");
  }
  return file;
}

std::string TensorFile::serialise() const {
  nlohmann::json header;
  header[kMetadataKey] = metadata_;
  header[kMetadataKey]["checksum"] = content_checksum();
  std::size_t offset = 0;
  for (const auto& [name, tensor] : tensors_) {
    header[name] = {{"dtype", tensor.type},
                    {"shape", tensor.dimensions},
                    {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t length = text.size();
  std::string bytes(reinterpret_cast<const char*>(&length), kLengthBytes);
  bytes.reserve(kLengthBytes + length + offset);
  bytes += text;
  for (const auto& [name, tensor] : tensors_) bytes += tensor.bytes;
  return bytes;
}

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata_.find(key);
  if (found == metadata_.end()) throw InputError("it is corrupt: its metadata has no {}", key);
  return found->second;
}

void TensorFile::set_file(const std::string& name, std::string bytes) {
  tensors_[name] = {type_name<std::uint8_t>(), {std::ssize(bytes)}, std::move(bytes)};
}

std::optional<std::string_view> TensorFile::file(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) return std::nullopt;
  return found->second.bytes;
}

std::size_t TensorFile::element_count(const Dimensions& dimensions) {
  return std::accumulate(dimensions.begin(), dimensions.end(), std::size_t{1}, std::multiplies());
}

const std::string& TensorFile::checked_bytes(const std::string& name, const std::string& type,
                                             std::size_t element_size,
                                             const Dimensions& dimensions) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) throw InputError("it has no tensor {}", name);
  const Tensor& tensor = found->second;
  const std::size_t size = element_count(dimensions) * element_size;
  if (tensor.type != type || tensor.dimensions != dimensions || tensor.bytes.size() != size) {
    throw InputError("its tensor {} is not {} of shape [{}]", name, type,
                     fmt::join(dimensions, ", "));
  }
  return tensor.bytes;
}

void TensorFile::check_format(Format format) const {
  const auto kind = metadata_.find("format");
  if (kind == metadata_.end() || kind->second != format.name) {
    throw InputError("it is a safetensors file, but not a {}", format.name);
  }
  if (number("format_version") > static_cast<std::uint64_t>(format.version)) {
    throw NewerFormat("it has format version {}, and this tavli reads up to {}: use a newer tavli",
                      number("format_version"), format.version);
  }
}

std::string TensorFile::content_checksum() const {
  std::uint64_t sum = checksum("");
  for (const auto& [key, value] : metadata_) {
    if (key != "checksum") sum = checksum(value, checksum(key, sum));
  }
  for (const auto& [name, tensor] : tensors_) sum = checksum(tensor.bytes, checksum(name, sum));
  return fmt::format("{:016x}", sum);
}

}  // namespace tavli::nn
