// From the entries of a game to its turns.

#include <algorithm>
#include <span>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/text.hpp"
#include "eval/records/written.hpp"

namespace tavli::eval {
namespace {

using Kind = Entry::Kind;

class Replay {
 public:
  explicit Replay(ReadGame& game) : game_(game), record_(game.record) {}

  void run(const WrittenGame& written) {
    for (rest_ = written.entries; !rest_.empty() && !abandoned_;) {
      const Entry& entry = rest_.front();
      rest_ = rest_.subspan(1);
      try {
        take(entry);
      } catch (const InputError& error) {
        game_.fault = {entry.line, error.what()};
        return;
      }
    }
    if (ended_ || resigned_ || abandoned_) return;
    game_.remarks.push_back({written.entries.empty() ? written.line : written.entries.back().line,
                             "the record stops before the game has ended"});
  }

 private:
  void take(const Entry& entry) {
    switch (entry.kind) {
      case Kind::kRoll: return play_roll(entry);
      case Kind::kResignation: resigned_ = true; return;
      case Kind::kEnd: return end(entry.text);
      case Kind::kBoard:
      case Kind::kPosition: return set_up(entry);
      case Kind::kComment:
      case Kind::kRowComment:
        record_.comments.push_back(
            {record_.turns.size(), entry.text, entry.kind == Kind::kRowComment});
        return;
      case Kind::kUnreadable:
        if (!ended_) throw InputError("cannot read {}", quote(entry.text));
        record_.comments.push_back({record_.turns.size(), "; " + entry.text});
    }
  }

  /// The next roll or ending, if there is one.
  const Entry* next_action() const {
    const auto next =
        std::ranges::find_if(rest_, [](const Entry& e) { return e.kind <= Kind::kEnd; });
    return next != rest_.end() ? &*next : nullptr;
  }

  bool ending_follows() const {
    return next_action() != nullptr && next_action()->kind != Kind::kRoll;
  }

  void end(std::string_view result) {
    const auto* outcome =
        std::ranges::find(kOutcomes, result, [](Outcome o) { return name_of(o); });
    if (outcome != kOutcomes.end() && !record_.outcome()) record_.given_up = *outcome;
    ended_ = true;
  }

  void set_up(const Entry& entry) {
    auto [game, position] = parse_position_text(entry.text);
    if (game != record_.rules.game) {
      throw InputError("the position is of {}, but the game is {}", title_of(game),
                       title_of(record_.rules.game));
    }
    const Entry* next = next_action();
    if (entry.kind == Kind::kBoard && next != nullptr && next->seat == 1)
      position = position.flipped();
    if (record_.turns.empty()) {
      if (position != starting_position(game)) record_.start = position;
    } else if (position != record_.position() && next != nullptr && next->kind == Kind::kRoll) {
      abandon(entry, "the board is set up afresh");
    }
  }

  void abandon(const Entry& entry, const std::string& reason) {
    game_.remarks.push_back({entry.line, reason + ", so the game is analysed up to it"});
    abandoned_ = true;
  }

  void play_roll(const Entry& entry) {
    const std::string_view play = trim(entry.text);
    const bool blank = play.find_first_not_of('?') == std::string_view::npos;
    if (ended_ && blank) return;
    if (ended_) throw InputError("{}: {} comes after the end of the game", entry.dice, quote(play));
    if (play.starts_with("illegal play"))
      return abandon(entry, "the table let an illegal play stand");
    if (!record_.turns.empty() && record_.turns.back().seat == entry.seat) {
      throw InputError("{} rolls twice in a row", quote(game_.names[entry.seat]));
    }
    const Position position = record_.position();
    const Dice dice = parse_dice(entry.dice);
    Position after = position.flipped();
    const bool can_move = legal_plays(record_.rules, position, dice).front() != after;
    if (blank && (can_move || !play.empty())) {
      if (next_action() == nullptr || ending_follows()) return;
      throw InputError("the roll {} has no play, but the game goes on", entry.dice);
    }
    if (play == "cannot move" && can_move) {
      game_.remarks.push_back(
          {entry.line,
           fmt::format("the table let a pass stand, though {} could be played; it is not rated",
                       entry.dice)});
    } else if (const std::optional<Position> played = read_play(entry, position, dice)) {
      after = *played;
    } else {
      return;
    }
    last_play_ = play;
    record_.turns.push_back({entry.seat, position, dice, after});
    game_.lines.push_back(entry.line);
    ended_ = record_.outcome().has_value();
    resigned_ = false;
  }

  /// Nothing if the game is given up at this play.
  std::optional<Position> read_play(const Entry& entry, const Position& position, Dice dice) {
    const std::string_view play = trim(entry.text);
    try {
      return parse_play(record_.rules, position, dice, play);
    } catch (const InputError& error) {
      const bool unfinished = dynamic_cast<const UnfinishedPlay*>(&error) != nullptr;
      if (ending_follows() && play == last_play_) {
        // Some exporters fill the turn of a player who resigns with the other's last play.
        abandon(entry, "a resignation repeats the play before it");
      } else if (unfinished && (ending_follows() || next_action() == nullptr)) {
        abandon(entry, ending_follows() ? "a resignation cuts the last play short"
                                        : "the record stops in the middle of a play");
      } else {
        throw InputError("{}: {} is not legal: {}", entry.dice, quote(play), error.what());
      }
      return std::nullopt;
    }
  }

  ReadGame& game_;
  GameRecord& record_;
  std::span<const Entry> rest_;
  bool resigned_ = false;
  bool ended_ = false;
  bool abandoned_ = false;
  std::string_view last_play_;
};

}  // namespace

void replay(const WrittenGame& written, ReadGame& game) {
  game.fault = written.fault;
  if (!game.fault) Replay(game).run(written);
}

}  // namespace tavli::eval
