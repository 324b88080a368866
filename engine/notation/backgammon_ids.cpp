#include "engine/notation/backgammon_ids.hpp"

#include <bitset>
#include <vector>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

namespace tavli {
namespace {

constexpr std::string_view kBase64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::size_t kPositionIdLength = 14;
constexpr std::size_t kMatchIdLength = 12;

/// The bits of a gnubg ID, least significant first, with room for Base64's padding.
using IdBits = std::bitset<88>;

/// Base64 takes each byte from its most significant bit, so its nth bit is this one of ours.
constexpr std::size_t id_bit(std::size_t n) {
  return n ^ 7;
}

IdBits decode_base64(std::string_view text, std::size_t length, std::string_view what) {
  if (text.size() != length) {
    throw InputError("bad {} {}: it has {} characters, not {}", what, quote(text), text.size(),
                     length);
  }
  IdBits bits;
  for (std::size_t i = 0; i < length; ++i) {
    const std::size_t digit = kBase64.find(text[i]);
    if (digit == std::string_view::npos) {
      throw InputError("bad {} {}: character {} is not Base64", what, quote(text), i + 1);
    }
    for (std::size_t bit = 0; bit < 6; ++bit) bits[id_bit(6 * i + bit)] = digit >> (5 - bit) & 1;
  }
  return bits;
}

/// Gives a side its checkers; those not on the board are off.
class SideBuilder {
 public:
  explicit SideBuilder(std::string_view id_kind) : id_kind_(id_kind) {}

  void add(Point point, int count) {
    total_ += count;
    if (total_ > kCheckers) throw InputError("bad {}: a side has more than 15 checkers", id_kind_);
    side_.add(point, count);
  }

  Side finish() {
    if (total_ < kCheckers) add(kOff, kCheckers - total_);
    return side_;
  }

 private:
  std::string_view id_kind_;
  Side side_;
  int total_ = 0;
};

void read_match_id(std::string_view text, DecodedId& id) {
  const IdBits bits = decode_base64(text, kMatchIdLength, "Match ID");
  const auto field = [&](int first, int width) {
    return static_cast<int>((bits >> first & IdBits((1U << width) - 1)).to_ulong());
  };
  const Dice dice(field(15, 3), field(18, 3));
  if (dice.high() > 6 || (dice.low() == 0 && dice.high() != 0)) {
    throw InputError("bad Match ID {}: its dice are {}", quote(text), format_dice(dice));
  }
  if (dice.low() > 0) id.dice = dice;
  constexpr int kCentred = 3;
  id.has_cube = field(0, 4) != 0 || field(4, 2) != kCentred || field(12, 1) != 0;
  id.has_score = field(21, 15) != 0 || field(36, 15) != 0 || field(51, 15) != 0;
}

}  // namespace

Position parse_xgid_board(std::string_view board) {
  if (board.size() != 26) {
    throw InputError("bad XGID: its board has {} characters, not 26", board.size());
  }
  SideBuilder x("XGID");
  SideBuilder o("XGID");
  for (Point point = 0; point <= kBar; ++point) {
    const char c = board[point];
    if (c >= 'A' && c <= 'P' && point != 0) {
      x.add(point, c - 'A' + 1);
    } else if (c >= 'a' && c <= 'p' && point != kBar) {
      o.add(HeadOn::across(point), c - 'a' + 1);
    } else if (c != '-') {
      throw InputError("bad XGID: {} cannot be character {} of its board",
                       quote(board.substr(point, 1)), point + 1);
    }
  }
  return {x.finish(), o.finish()};
}

DecodedId parse_xgid(std::string_view text) {
  text = trim(text);
  if (to_lower(text.substr(0, 5)) == "xgid=") text = trim(text.substr(5));
  const std::vector<std::string_view> fields = split(text, ':');
  const Position board = parse_xgid_board(fields[0]);
  // Older programs leave out the last field, the cube's limit.
  if (fields.size() != 10 && fields.size() != 9) {
    throw InputError("bad XGID: it has {} fields between colons, not 10", fields.size());
  }
  const auto number = [&](std::size_t index, std::string_view name, int least, int most) {
    return read_number(fmt::format("an XGID's {}", name), fields[index], least, most);
  };
  constexpr int kMostPoints = 99999;
  const int cube = number(1, "cube", 0, 15);
  const int owner = number(2, "cube owner", -1, 1);
  const int turn = to_int(fields[3]).value_or(0);
  if (turn != 1 && turn != -1) {
    throw InputError("bad XGID: its turn is {}, not 1 or -1", quote(fields[3]));
  }
  const int scores = number(5, "score", 0, kMostPoints) + number(6, "score", 0, kMostPoints);
  number(7, "rules field", 0, 3);
  const int length = number(8, "match length", 0, kMostPoints);
  if (fields.size() == 10) number(9, "cube limit", 0, 15);

  const std::string_view dice = fields[4];
  const bool cube_action = dice == "D" || dice == "B" || dice == "R";
  DecodedId id{.position = turn == 1 ? board : board.flipped(),
               .dice = std::nullopt,
               .has_cube = cube != 0 || owner != 0 || cube_action,
               .has_score = scores != 0 || length != 0};
  if (!cube_action && dice != "00") id.dice = parse_dice(dice);
  check_position(kBackgammon.game, id.position);
  return id;
}

DecodedId parse_gnubg_id(std::string_view text) {
  const auto colon = text.find(':');
  const std::string_view position_id = trim(text.substr(0, colon));
  const IdBits bits = decode_base64(position_id, kPositionIdLength, "Position ID");
  DecodedId id;
  std::size_t next = 0;
  for (Side* side : {&id.position.them, &id.position.us}) {
    SideBuilder builder("Position ID");
    for (Point point = 1; point <= kBar; ++point) {
      while (bits[next++]) builder.add(point, 1);
    }
    *side = builder.finish();
  }
  if ((bits >> next).any()) {
    throw InputError("bad Position ID {}: it has checkers past the bar", quote(position_id));
  }
  if (colon != std::string_view::npos) read_match_id(trim(text.substr(colon + 1)), id);
  check_position(kBackgammon.game, id.position);
  return id;
}

std::string format_xgid(const Position& position, std::optional<Dice> dice) {
  std::string board(26, '-');
  for (const Point point : position.us.occupied()) {
    board[point] = static_cast<char>('A' + position.us.count(point) - 1);
  }
  for (const Point point : position.them.occupied()) {
    board[HeadOn::across(point)] = static_cast<char>('a' + position.them.count(point) - 1);
  }
  return fmt::format("XGID={}:0:0:1:{}:0:0:0:0:10", board, dice ? format_dice(*dice) : "00");
}

std::string format_gnubg_id(const Position& position) {
  IdBits bits;
  std::size_t next = 0;
  for (const Side& side : {position.them, position.us}) {
    for (Point point = 1; point <= kBar; ++point, ++next) {
      for (int i = 0; i < side.count(point); ++i) bits[next++] = true;
    }
  }
  std::string text;
  for (std::size_t i = 0; i < kPositionIdLength; ++i) {
    std::size_t digit = 0;
    for (std::size_t bit = 0; bit < 6; ++bit) digit = digit << 1 | bits[id_bit(6 * i + bit)];
    text += kBase64[digit];
  }
  return text;
}

}  // namespace tavli
