#include "eval/contest/terms.hpp"

#include <algorithm>

#include "engine/support/text.hpp"

namespace tavli::eval {

Shard Shard::parse(std::string_view text) {
  constexpr int kMostShards = 10'000;
  const std::vector<std::string_view> parts = split(text, '/');
  const int k = to_int(trim(parts.front())).value_or(0);
  const int n = to_int(trim(parts.back())).value_or(0);
  if (parts.size() == 2 && k >= 1 && k <= n && n <= kMostShards) return {k - 1, n};
  throw InputError("--shard takes K/N, with K from 1 to N and N up to {}, not {}", kMostShards,
                   quote(text));
}

void set_count(Terms& terms, std::optional<std::int64_t> games, std::optional<std::int64_t> matches,
               bool is_new) {
  constexpr std::int64_t kDefaultGames = 1000;
  constexpr std::int64_t kDefaultMatches = 100;
  const bool to_points = terms.match_length > 0;
  if (terms.for_match && terms.sprt && std::max(-terms.sprt->low, terms.sprt->high) >= 0.5) {
    throw InputError(
        "with --to, --sprt takes gains in the share of matches won, over a half: like 0,0.02");
  }
  if (to_points && games) throw InputError("with --to, give --matches and not --games");
  if (!to_points && matches) throw InputError("--matches needs --to POINTS");
  if (is_new && !terms.sprt) terms.count = to_points ? kDefaultMatches : kDefaultGames;
  if (games) terms.count = *games + *games % 2;
  if (matches) terms.count = *matches;
  if (terms.shard.count > 1 && terms.count == kNoLimit) {
    throw InputError(
        "a shard cannot tell when --sprt is settled: give it --games or --matches too");
  }
}

}  // namespace tavli::eval
