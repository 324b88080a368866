#include "train/learn/replay.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace tavli::train {
namespace {

// In a file, a sample is a row of words and a row of floats. A side is its two words of counts,
// the second with its pins in the bits that the counts leave free.
constexpr int kWords = 8;
constexpr int kFloats = kOutcomeCount + 2;
constexpr int kPinShift = 39;
// The last float is a sum of flags. Checkpoints of version 1 have only the first.
constexpr int kOptionFlag = 1;
constexpr int kDuelFlag = 2;

void pack(const Side& side, std::vector<std::uint64_t>& words) {
  words.push_back(side.counts()[0]);
  words.push_back(side.counts()[1] | std::uint64_t{side.pinned().bits()} << kPinShift);
}

Side unpack(const std::uint64_t* words) {
  Side side;
  for (Point point = kOff; point <= kBar; ++point) {
    const int count = static_cast<int>(words[point / 16] >> point % 16 * 4 & 15);
    if (count > 0) side.add(point, count);
  }
  for (const Point point : PointSet(words[1] >> kPinShift) & kBoard) side.pin(point);
  return side;
}

}  // namespace

Replay::Replay(std::size_t capacity) : capacity_(capacity) {
  ring_.reserve(capacity);
}

void Replay::add(std::span<const Sample> samples) {
  for (const Sample& sample : samples) {
    if (ring_.size() < capacity_) {
      ring_.push_back(sample);
    } else {
      ring_[oldest_] = sample;
      oldest_ = (oldest_ + 1) % capacity_;
    }
  }
}

void Replay::draw(Random random, std::size_t newest, std::span<Sample> batch) const {
  const int window = static_cast<int>(std::min(newest, size()));
  for (Sample& sample : batch) sample = by_age(size() - 1 - random.below(window));
}

void Replay::store(nn::TensorFile& file) const {
  std::vector<std::uint64_t> words;
  std::vector<float> floats;
  words.reserve(size() * kWords);
  floats.reserve(size() * kFloats);
  for (std::size_t i = 0; i < size(); ++i) {
    const Sample& sample = by_age(i);
    for (const Position& position : {sample.position, sample.rival}) {
      pack(position.us, words);
      pack(position.them, words);
    }
    floats.insert(floats.end(), sample.target.values.begin(), sample.target.values.end());
    const int flags = (sample.option ? kOptionFlag : 0) | (sample.duel ? kDuelFlag : 0);
    floats.insert(floats.end(), {sample.gap, static_cast<float>(flags)});
  }
  const auto rows = static_cast<std::int64_t>(size());
  file.set_text("replay_size", std::to_string(rows));
  file.set("replay.positions", {rows, kWords}, words.data());
  file.set("replay.lessons", {rows, kFloats}, floats.data());
}

void Replay::restore(const nn::TensorFile& file) {
  const auto rows = static_cast<std::int64_t>(file.number("replay_size"));
  std::vector<std::uint64_t> words(rows * kWords);
  std::vector<float> floats(rows * kFloats);
  file.get("replay.positions", {rows, kWords}, words.data());
  file.get("replay.lessons", {rows, kFloats}, floats.data());
  for (std::int64_t row = 0; row < rows; ++row) {
    const std::uint64_t* word = &words[row * kWords];
    const float* lesson = &floats[row * kFloats];
    Sample sample;
    sample.position = {unpack(word), unpack(word + 2)};
    sample.rival = {unpack(word + 4), unpack(word + 6)};
    std::copy_n(lesson, kOutcomeCount, sample.target.values.begin());
    sample.gap = lesson[kOutcomeCount];
    const int flags = static_cast<int>(lesson[kOutcomeCount + 1]);
    sample.option = (flags & kOptionFlag) != 0;
    sample.duel = (flags & kDuelFlag) != 0;
    add({&sample, 1});
  }
}

}  // namespace tavli::train
