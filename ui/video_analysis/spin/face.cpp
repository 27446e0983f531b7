#include "ui/video_analysis/spin/face.h"

namespace polhode::vision {
namespace {

/// The circles that are sampled, in radii. Nearer the centre, a stem hides the face.
constexpr int circleCount = 24;
constexpr float innerCircle = 0.2F;
constexpr float outerCircle = 0.95F;
constexpr int samplesInCircle = 128;

/// A face's brightness counts as no less than this, below which it is mostly noise.
constexpr float darkest = 10;

/// Stored numbers count in this part of a level.
constexpr float packedLevel = 64;

/// cos(m a), and then sin(m a), in a column for each harmonic and a row for each angle.
Eigen::MatrixXf wavesOver(int angles) {
    Eigen::MatrixXf waves(angles, 2 * harmonicCount);
    for (int a = 0; a < angles; ++a) {
        const Harmonics phases = phasesOf(2 * pi * a / angles);
        waves.row(a) << phases.real().transpose(), phases.imag().transpose();
    }
    return waves;
}

} // namespace

void Face::scale(float factor) {
    real *= factor;
    imaginary *= factor;
}

void Face::weigh(const FaceNumbers& weights) {
    real *= weights;
    imaginary *= weights;
}

void Face::add(const Face& other, float factor) {
    real += factor * other.real;
    imaginary += factor * other.imaginary;
}

void Face::add(const Face& other, const Harmonics& factors) {
    for (int m = 0; m < harmonicCount; ++m) {
        const float x = factors[m].real();
        const float y = factors[m].imag();
        real.col(m) += x * other.real.col(m) - y * other.imaginary.col(m);
        imaginary.col(m) += x * other.imaginary.col(m) + y * other.real.col(m);
    }
}

Face faceOf(const Patch& patch, const Disc& disc, float& brightness) {
    static const Eigen::MatrixXf waves = wavesOver(samplesInCircle);
    const Eigen::Vector2f centre = patch.toCells(disc.centre).cast<float>();
    const Eigen::Matrix2f shape = (disc.shape() / patch.grid.cell).cast<float>();
    Eigen::MatrixXf bands = Eigen::MatrixXf::Zero(bandCount, samplesInCircle);
    for (int a = 0; a < samplesInCircle; ++a) {
        const Eigen::Vector2f spoke =
            shape * Eigen::Vector2f(waves(a, 0), -waves(a, harmonicCount));
        for (int r = 0; r < circleCount; ++r) {
            const float radius = innerCircle + (outerCircle - innerCircle) * static_cast<float>(r) /
                                                   (circleCount - 1);
            const Eigen::Vector2f at = centre + radius * spoke;
            const Plane::Place place = patch.colours[0].place(at.x(), at.y());
            bands(r / 2, a) += patch.colours[0].at(place) / 2;
            bands(bandCount / 2 + r / 4, a) += patch.colours[1].at(place) / 4;
            bands(bandCount * 3 / 4 + r / 4, a) += patch.colours[2].at(place) / 4;
        }
    }
    brightness = std::max(bands.topRows(bandCount / 2).mean() + midGrey, darkest);
    const Eigen::MatrixXf sums = bands * waves / samplesInCircle;
    return {sums.leftCols(harmonicCount), -sums.rightCols(harmonicCount)};
}

double radiusOfBand(int band) {
    const double circle =
        band < bandCount / 2 ? 2 * band + 0.5 : 4 * (band % (bandCount / 4)) + 1.5;
    return innerCircle + (outerCircle - innerCircle) * circle / (circleCount - 1);
}

Harmonics phasesOf(double angle) {
    const std::complex<double> first = phasor(angle);
    std::complex<double> phase = 1;
    Harmonics phases;
    for (std::complex<float>& each : phases) {
        each = phase *= first;
    }
    return phases;
}

Harmonics crossOf(const Face& a, const Face& b) {
    Harmonics cross;
    cross.real() = (a.real * b.real + a.imaginary * b.imaginary).colwise().sum();
    cross.imag() = (a.imaginary * b.real - a.real * b.imaginary).colwise().sum();
    return cross;
}

AngleScores scoresOf(const Harmonics& cross) {
    static const Eigen::MatrixXf waves = wavesOver(angleCount);
    Eigen::VectorXf parts(2 * harmonicCount);
    parts << cross.real(), -cross.imag();
    return waves * parts;
}

void FaceRecord::add(const Face& face) {
    stored_.emplace_back();
    set(size() - 1, face);
}

void FaceRecord::set(int frame, const Face& face) {
    const auto packed = [](const FaceNumbers& numbers) -> Packed {
        constexpr float most = std::numeric_limits<std::int16_t>::max();
        return (numbers * packedLevel).round().min(most).max(-most).cast<std::int16_t>();
    };
    stored_[frame] = {packed(face.real), packed(face.imaginary)};
}

Face FaceRecord::operator[](int frame) const {
    const auto& [real, imaginary] = stored_[frame];
    return {real.cast<float>() / packedLevel, imaginary.cast<float>() / packedLevel};
}

} // namespace polhode::vision
