// The inputs of Fevga. Highway compiles this once for each instruction set, hence the guard.
#if defined(TAVLI_FEVGA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAVLI_FEVGA_INL
#undef TAVLI_FEVGA_INL
#else
#define TAVLI_FEVGA_INL
#endif

#include "nn/inputs/fevga.hpp"
#include "nn/inputs/shared-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tavli::nn::HWY_NAMESPACE {

/// The inputs that Fevga has for each point, with a point in each vector lane.
HWY_INLINE void write_points(const Side& us, PointSet closed, PointSet ahead_of_them,
                             std::int16_t* inputs) {
  const hn::CappedTag<std::uint32_t, 8> tag;
  const hn::RebindToSigned<decltype(tag)> signed_tag;
  const hn::Rebind<std::int16_t, decltype(tag)> narrow_tag;
  const auto all = [&](std::uint32_t bits) HWY_ATTR { return hn::Set(tag, bits); };
  const PointSet blockers = us.occupied() & ahead_of_them;
  const PointSet spares = Fevga::movers(us) - (blockers - us.made());
  const PointSet wanted = ahead_of_them - us.occupied() - closed;
  const std::array<PointSet, 4> digits = us.count_digits();
  auto blocked_moves = hn::Zero(tag);
  auto spare_pips = hn::Zero(tag);
  for (std::size_t i = 0; i < 24; i += hn::Lanes(tag)) {
    const auto point = hn::Iota(tag, i + 1);
    const auto in = [&](PointSet points) HWY_ATTR { return all(points.bits()) >> point & all(1); };
    const auto six_from = [&](PointSet points) HWY_ATTR {
      return hn::PopulationCount(all(points.bits()) >> point & all(63));
    };
    const auto store_sixths = [&](auto dice, int first) HWY_ATTR {
      const auto shares = hn::BitCast(signed_tag, dice * all(share(1, 6)));
      hn::StoreU(hn::DemoteTo(narrow_tag, shares), narrow_tag, inputs + first + i);
    };
    const auto blocked = six_from(closed.up(6)) * in(us.occupied());
    store_sixths(blocked, fevga::kFirstBlocked);
    store_sixths(six_from(spares.down(1)) * in(wanted), fevga::kFirstReach);
    const auto checkers = in(digits[0]) + hn::ShiftLeft<1>(in(digits[1])) +
                          hn::ShiftLeft<2>(in(digits[2])) + hn::ShiftLeft<3>(in(digits[3]));
    blocked_moves += checkers * blocked;
    spare_pips += (checkers - in(blockers)) * (hn::Max(point, all(kHomeEdge)) - all(kHomeEdge));
  }
  std::int16_t* summary = inputs + fevga::kFirstSummary;
  summary[fevga::kBlockedMoves] = share(hn::GetLane(hn::SumOfLanes(tag, blocked_moves)), 60);
  summary[fevga::kSparePips] = share(hn::GetLane(hn::SumOfLanes(tag, spare_pips)), 200);
}

HWY_INLINE void write_wall(const Side& us, PointSet closed, std::int16_t* summary) {
  // The lowest point of each run that is so long.
  PointSet runs = closed & PointSet::between(1, us.occupied().highest());
  PointSet longest = PointSet::of(kBar);
  int length = 0;
  for (int i = 0; i < 6; ++i, runs = runs & runs.down(1)) {
    length += runs.any();
    longest = runs.any() ? runs : longest;
  }
  const int behind = us.count_above(longest.lowest());
  summary[fevga::kWall] = share(length * length, 36);
  summary[fevga::kBehindWall] = share(behind * length, 60);
  summary[fevga::kPrimed] = length == 6 ? share(3 + behind, 12) : 0;
}

HWY_INLINE void write_fevga_side(const Side& us, const Side& them, std::int16_t* inputs) {
  const PointSet closed = Fevga::across(them.occupied());
  const PointSet their_way = PointSet::between(1, them.occupied().highest()) - them.occupied();
  write_points(us, closed, Fevga::across(their_way), inputs);

  std::int16_t* summary = inputs + fevga::kFirstSummary;
  write_wall(us, closed, summary);
  if (us.count(24) >= kCheckers - 1) {
    const Point first = std::max(us.occupied().lowest(), Fevga::kHalfway - 1);
    summary[fevga::kFirstToGo] = us.off() > 0 ? 0 : share(first - Fevga::kHalfway + 1, 13);
  }
  summary[fevga::kPipsToPass] = share(us.pips(Fevga::kHalfway), 180);
  if (us.all_home()) return;

  const PointSet blockers = Fevga::across(us.occupied()) & their_way;
  const PointSet threes = blockers & blockers.down(1) & blockers.down(2);
  const PointSet walls = Fevga::across(threes | threes.up(1) | threes.up(2));
  const PointSet free = Fevga::movers(us);
  const Mobility mobility(
      us, closed, {free, walls & free, 1, (Fevga::across(blockers) - walls) & free, 1, kBoard});
  summary[fevga::kLastTrapped] = share(mobility.trapping(us.occupied().highest()), 36);
  for (int die = 1; die <= 6; ++die) {
    write_die(mobility, die, inputs + fevga::kFirstDie + (die - 1) * fevga::kPerDie);
  }
  write_rolls(mobility, inputs + fevga::kFirstRoll);
}

HWY_INLINE void write_tactics(Fevga /*game*/, FeatureVersion /*version*/, bool option,
                              const Position& position, std::int16_t* tactics) {
  write_race(position, tactics + fevga::kFirstSummary, fevga::kPerSide);
  if (!Fevga::has_contact(position)) return;
  write_fevga_side(position.us, position.them, tactics);
  write_fevga_side(position.them, position.us, tactics + fevga::kPerSide);
  tactics[fevga::kContact] = share(1, 1);
  tactics[fevga::kOption] = share(option, 1);
}

}  // namespace tavli::nn::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
