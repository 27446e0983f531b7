#pragma once

namespace polhode::ui {

enum class Quality {
    Bare,  ///< no shadows
    Quick, ///< hard shadows
    Full,  ///< soft shadows and smooth edges
};

/// Picks the best quality that holds the frame rate while things move.
class QualityGovernor {
public:
    Quality quality() const { return quality_; }
    /// Takes the time that a picture took at `quality()`.
    void record(double seconds);

private:
    Quality quality_ = Quality::Full;
    int slowRun_ = 0;
    int quickRun_ = 0;
};

} // namespace polhode::ui
