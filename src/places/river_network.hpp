#pragma once

#include <vector>

// Rivers as a list of steps. Each step has a `flow`, the index of the `next` one downstream, and that of its
// `feeder`. An index is -1 where there is none.
namespace mapgen::places {

/// A tile's flow does not say which of its sides carries it, so a side's is the length of river above it.
/// The steps from `first` on run along sides.
template <class Step>
void sumLengthsAbove(std::vector<Step>& steps, int first = 0) {
  std::vector<int> waiting(steps.size());
  for (const Step& step : steps) {
    if (step.next >= 0) ++waiting[step.next];
  }
  for (int start = first; start < std::ssize(steps); ++start) {
    for (int index = start; waiting[index] == 0 && steps[index].next >= 0; index = steps[index].next) {
      waiting[index] = -1;
      steps[steps[index].next].flow += steps[index].flow;
      --waiting[steps[index].next];
    }
  }
}

/// Sets each step's feeder to the largest step that flows into it.
template <class Step>
void findFeeders(std::vector<Step>& steps) {
  for (int index = 0; index < std::ssize(steps); ++index) {
    if (steps[index].next < 0) continue;
    int& feeder = steps[steps[index].next].feeder;
    if (feeder < 0 || steps[index].flow > steps[feeder].flow) feeder = index;
  }
}

}  // namespace mapgen::places
