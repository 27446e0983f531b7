#pragma once

#include "ui/video_analysis/image/patch.h"

namespace polhode::vision {

/// A part of a frame, prepared for matching.
struct SearchArea {
    Colours colours;
    Plane energy; ///< the sum of the squared colours
    Plane foreground;

    SearchArea(Colours seen, Plane moving);
    SearchArea halved() const;
};

/// How a thing looks, in a square of cells that turns with it.
struct Look {
    Colours colours;
    Plane foreground;
    Plane known; ///< 0 where the thing has not yet been in the picture

    /// Takes it from an area, in whose cells `centre` and `picture` are.
    Look(const SearchArea& area, const Vec2& centre, double turn, int side,
         const Eigen::AlignedBox2d& picture);

    /// Moves towards another look by `rate`, and takes from it whatever was not known.
    void learn(const Look& other, float rate);
};

/// Scores of a block of places.
struct MatchScores {
    Plane likeness; ///< 1 where the picture is just like the look
    Plane score;    ///< the same, less what is taken off where nothing has moved
};

/// A thing's recent look and its first one, turned to lie as they should in the picture.
class Matcher {
public:
    /// Cells that would be outside `picture`, which is measured from the centre, are left out.
    Matcher(const Look& recent, const Look& first, double turn, const Eigen::AlignedBox2d& picture);

    Matcher halved() const;
    /// The share of the thing that differs from the backdrop.
    float foreground() const { return foreground_; }
    int side() const { return weights_.columns(); }

    /// For the places at which the square's first cell is (left + x, top + y).
    MatchScores scores(const SearchArea& area, int left, int top, int columns, int rows) const;

private:
    /// Colours less their weighted mean, times the weights.
    struct Kernel {
        Colours colours;
        std::array<float, colourCount> mean{};
        float variance = 0;
    };

    Matcher(Plane weights, std::array<Colours, 2> looks, float foreground);
    void prepare();

    Plane weights_; ///< their sum is 1
    std::array<Colours, 2> looks_;
    std::array<Kernel, 2> kernels_;
    float foreground_ = 0; ///< the weighted mean that is expected
};

} // namespace polhode::vision
