#pragma once

#include <chrono>

namespace polhode::cli {

/// Shows long work on standard error if that is a terminal, and wipes itself when it is over.
class ProgressBar {
public:
    /// `resultsOnStandardOutput` keeps it from mixing with results that scroll past.
    explicit ProgressBar(bool resultsOnStandardOutput);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(double shareDone);

private:
    bool enabled_;
    bool drawn_ = false;
    std::chrono::steady_clock::time_point nextDraw_;
};

} // namespace polhode::cli
