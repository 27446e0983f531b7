#pragma once

#include "ui/video_analysis/image/patch.h"
#include "ui/video_analysis/spin/disc.h"

#include <complex>
#include <cstdint>
#include <deque>

// A face is unwrapped into rings, and each ring into harmonics of the angle. Turning the face by an
// angle a, counter-clockwise as seen, multiplies harmonic m by exp(-i m a).

namespace polhode::vision {

inline constexpr int harmonicCount = 32;
/// Twelve rings of luma, and six of each chroma, which a video holds at half the resolution.
inline constexpr int bandCount = 24;

/// A number for each band, in a column for each harmonic from the first.
using FaceNumbers = Eigen::Array<float, bandCount, harmonicCount>;
using HarmonicNumbers = Eigen::Array<float, harmonicCount, 1>;
/// A complex number for each harmonic, from the first.
using Harmonics = Eigen::Array<std::complex<float>, harmonicCount, 1>;

/// The harmonics of every band, in levels of 255.
struct Face {
    FaceNumbers real = FaceNumbers::Zero();
    FaceNumbers imaginary = FaceNumbers::Zero();

    FaceNumbers power() const { return real.square() + imaginary.square(); }

    void scale(float factor);
    void weigh(const FaceNumbers& weights);
    void add(const Face& other, float factor);
    /// Adds the other with each harmonic multiplied by its factor.
    void add(const Face& other, const Harmonics& factors);
};

/// Unwraps the face of a disc, and gives its mean brightness, which is above 0.
Face faceOf(const Patch& patch, const Disc& disc, float& brightness);

/// In radii of the disc.
double radiusOfBand(int band);

/// exp(i m angle). It turns a face back by the angle.
Harmonics phasesOf(double angle);

/// For each harmonic, the sum over the bands of a times the conjugate of b.
Harmonics crossOf(const Face& a, const Face& b);

inline constexpr int angleCount = 512;
inline constexpr double angleStep = 2 * pi / angleCount;
using AngleScores = Eigen::Array<float, angleCount, 1>;

/// For each step of angle, the real part of the sum of `cross` times its phases. For the `crossOf`
/// two faces, it peaks at the angle by which the first is turned from the second.
AngleScores scoresOf(const Harmonics& cross);

/// The faces of a clip, at 3 kB each.
class FaceRecord {
public:
    /// A face that was not seen is blank.
    void add(const Face& face);
    void set(int frame, const Face& face);
    int size() const { return static_cast<int>(stored_.size()); }
    Face operator[](int frame) const;

private:
    using Packed = Eigen::Array<std::int16_t, bandCount, harmonicCount>;
    std::deque<std::array<Packed, 2>> stored_;
};

} // namespace polhode::vision
