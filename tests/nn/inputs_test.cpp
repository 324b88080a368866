#include <hwy/targets.h>

#include "nn/inference/kernels.hpp"
#include "tests/nn/naive_inputs.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

TEST(Inputs, AgreeWithTheNaiveOnesOnEveryTarget) {
  for (const Rules& rules : kAllRules) {
    for (const Position& position : sample_positions(rules, 120, 12 + rules.option_is_on())) {
      const nn::Tactics naive = rules.game == Game::kFevga
                                    ? NaiveFevgaInputs::tactics(rules, position)
                                    : NaiveHeadOn::tactics(rules, position);
      for (const std::int64_t target : nn::runnable_targets()) {
        hwy::SetSupportedTargetsForTest(target);
        const nn::Tactics tactics = nn::find_tactics(rules, position);
        hwy::SetSupportedTargetsForTest(0);
        for (std::size_t i = 0; i < naive.size(); ++i) {
          ASSERT_EQ(tactics[i], naive[i]) << "input " << i << " on " << hwy::TargetName(target)
                                          << " in " << format_position(rules.game, position);
        }
      }
    }
  }
}

}  // namespace
}  // namespace tavli::test
