#include "ui/view/gl/quality.h"

namespace polhode::ui {
namespace {

/// Smooth edges are given up to hold 30 pictures a second, but shadows only to hold 15, of
/// whose time the charts and the inspector need about a third.
double budgetSecondsOf(Quality quality) {
    return quality == Quality::Full ? 1.0 / 30 : 1.0 / 24;
}

/// A step up costs up to this many times as much, so it is taken only with that to spare.
constexpr double stepUpCost = 2.5;
/// A hiccup, such as compiling a shader, changes nothing.
constexpr int slowPicturesToDrop = 6;
constexpr int quickPicturesToRise = 30;

} // namespace

void QualityGovernor::record(double seconds) {
    const Quality better = quality_ == Quality::Bare ? Quality::Quick : Quality::Full;
    slowRun_ = seconds > budgetSecondsOf(quality_) ? slowRun_ + 1 : 0;
    quickRun_ = stepUpCost * seconds < budgetSecondsOf(better) ? quickRun_ + 1 : 0;
    if (slowRun_ >= slowPicturesToDrop) {
        quality_ = quality_ == Quality::Full ? Quality::Quick : Quality::Bare;
        slowRun_ = 0;
    } else if (quickRun_ >= quickPicturesToRise) {
        quality_ = better;
        quickRun_ = 0;
    }
}

} // namespace polhode::ui
