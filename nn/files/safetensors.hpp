#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli::nn {

static_assert(std::endian::native == std::endian::little, "safetensors files are little-endian");

/// A file that is whole, but in a version of its format that came after this program.
class NewerFormat : public InputError {
 public:
  using InputError::InputError;
};

/// The contents of a safetensors file: named arrays and text. Every error is an InputError.
/// Ours carry their kind, their version and a checksum of everything else in the metadata.
class TensorFile {
 public:
  using Dimensions = std::vector<std::int64_t>;

  /// What a file is, such as a model in version 1 of its format.
  struct Format {
    std::string_view name;
    int version;
  };

  struct Tensor {
    std::string type;
    Dimensions dimensions;
    std::string bytes;
  };

  explicit TensorFile(Format format);

  /// The checksum takes a tenth of a short command's time, and a test has that of an embedded file.
  enum class Origin { kDisk, kEmbedded };

  /// Refuses a file that is cut short, damaged, of another kind, or of a later version.
  static TensorFile parse(std::string_view bytes, Format format, Origin origin = Origin::kDisk);
  std::string serialise() const;

  void set_text(const std::string& key, std::string value) { metadata_[key] = std::move(value); }
  const std::string& text(const std::string& key) const;

  template <class Number = std::uint64_t>
  Number number(const std::string& key) const {
    if (const std::optional<Number> value = to_number<Number>(text(key))) return *value;
    throw InputError("it is corrupt: its {} is not a number", key);
  }

  /// T is float, std::uint8_t or std::uint64_t.
  template <class T>
  void set(const std::string& name, Dimensions dimensions, const T* values) {
    const std::size_t size = element_count(dimensions) * sizeof(T);
    tensors_[name] = {type_name<T>(), std::move(dimensions),
                      std::string(reinterpret_cast<const char*>(values), size)};
  }

  /// Copies out a tensor, which must have these dimensions.
  template <class T>
  void get(const std::string& name, const Dimensions& dimensions, T* values) const {
    const std::string& bytes = checked_bytes(name, type_name<T>(), sizeof(T), dimensions);
    std::ranges::copy(bytes, reinterpret_cast<char*>(values));
  }

  /// Keeps another file inside this one, as a tensor of bytes.
  void set_file(const std::string& name, std::string bytes);
  /// Nothing if there is none of that name.
  std::optional<std::string_view> file(const std::string& name) const;

  const std::map<std::string, Tensor>& tensors() const { return tensors_; }

 private:
  template <class T>
  static std::string type_name() {
    static_assert(std::is_same_v<T, float> || std::is_unsigned_v<T>);
    return (std::is_same_v<T, float> ? "F" : "U") + std::to_string(8 * sizeof(T));
  }

  TensorFile() = default;
  static std::size_t element_count(const Dimensions& dimensions);
  const std::string& checked_bytes(const std::string& name, const std::string& type,
                                   std::size_t element_size, const Dimensions& dimensions) const;
  void check_format(Format format) const;
  std::string content_checksum() const;

  std::map<std::string, std::string> metadata_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace tavli::nn
