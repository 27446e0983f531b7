#include "app/cli/progress_bar.h"

#include "physics/system/system.h"

#include <fmt/format.h>

#include <iostream>

namespace polhode::cli {
namespace {

/// Work that is over sooner than this needs no bar.
constexpr std::chrono::milliseconds firstDrawDelay{500};
constexpr std::chrono::milliseconds redrawInterval{100};
constexpr int barWidth = 40;

} // namespace

ProgressBar::ProgressBar(bool resultsOnStandardOutput)
    : enabled_(os::isTerminal(stderr) && (!resultsOnStandardOutput || !os::isTerminal(stdout))),
      nextDraw_(std::chrono::steady_clock::now() + firstDrawDelay) {}

ProgressBar::~ProgressBar() {
    if (drawn_) {
        std::cerr << "\r\033[K";
    }
}

void ProgressBar::show(double shareDone) {
    if (!enabled_ || std::chrono::steady_clock::now() < nextDraw_) {
        return;
    }
    nextDraw_ = std::chrono::steady_clock::now() + redrawInterval;
    drawn_ = true;
    const std::string done(static_cast<std::size_t>(shareDone * barWidth), '#');
    std::cerr << fmt::format("\r[{:.<{}}] {:3.0f}%", done, barWidth, 100 * shareDone);
}

} // namespace polhode::cli
