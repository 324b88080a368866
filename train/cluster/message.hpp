#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Ranks run the same build on the same kind of machine, so values travel as their bytes.

namespace tavli::train {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

struct Message {
  std::string bytes;

  template <Plain T>
  Message& value(const T& plain) {
    bytes.append(reinterpret_cast<const char*>(&plain), sizeof plain);
    return *this;
  }

  Message& text(std::string_view characters) {
    value(characters.size()).bytes += characters;
    return *this;
  }

  template <Plain T>
  Message& list(const std::vector<T>& items) {
    return text({reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)});
  }
};

/// Reads the parts of a Message in the order in which they were written.
class MessageReader {
 public:
  explicit MessageReader(std::string_view bytes) : rest_(bytes) {}

  bool at_end() const { return rest_.empty(); }

  template <Plain T>
  T value() {
    T plain{};
    std::ranges::copy(take(sizeof plain), reinterpret_cast<char*>(&plain));
    return plain;
  }

  std::string_view text() { return take(value<std::size_t>()); }

  template <Plain T>
  std::vector<T> list() {
    const std::string_view bytes = text();
    std::vector<T> items(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, reinterpret_cast<char*>(items.data()));
    return items;
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
};

}  // namespace tavli::train
