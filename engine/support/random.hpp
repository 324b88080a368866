#pragma once

#include <cstdint>
#include <string_view>

namespace tavli {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014): a bijection that scatters bits.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// 64-bit FNV-1a. It guards against damage, not against forgery.
constexpr std::uint64_t checksum(std::string_view bytes, std::uint64_t sum = 0xcbf29ce484222325) {
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return sum;
}

/// A counter-based generator. `Random(seed).stream(i)` depends on the seed and on `i` alone, so a
/// game's dice are the same whichever thread, rank or resumed run plays it.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : counter_(scramble(seed + kStep)) {}

  /// An independent generator, for the game or purpose with this index.
  constexpr Random stream(std::uint64_t index) const { return Random(counter_ ^ scramble(index)); }

  constexpr std::uint64_t next() { return scramble(counter_ += kStep); }

  /// Uniform on 0 to `bound` − 1.
  constexpr int below(int bound) { return static_cast<int>(next() % static_cast<unsigned>(bound)); }

  /// Uniform on [0, 1).
  constexpr double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  constexpr bool chance(double probability) { return uniform() < probability; }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;
  std::uint64_t counter_;
};

}  // namespace tavli
