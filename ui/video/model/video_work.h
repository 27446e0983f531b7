#pragma once

#include "ui/document/experiment/measurements.h"
#include "ui/video_analysis/spin/spin_reading.h"

#include <map>

namespace polhode::ui {

struct PointMark {
    Vec2 place = Vec2::Zero();
    bool byHand = false;
};

/// A thing that is followed through a video.
struct TrackedPoint {
    QString name;
    double size = 0;                ///< of its box, in pixels
    std::map<int, PointMark> marks; ///< by frame
    int followedTo = 0; ///< up to this frame, one without a mark is one in which it was lost

    std::vector<vision::FrameRange> losses() const;
};

/// Two points of the picture, and how far apart they really are.
struct ScaleStick {
    std::array<Vec2, 2> ends;
    std::optional<double> length;
};

/// How the camera sees the world.
enum class CameraSide { Side, Above };

/// What has been set and measured in a video. Frames and pixels are those of the whole video.
struct VideoWork {
    QString file;
    int frameCount = 0;
    Vec2 size = Vec2::Zero();
    double trueRate = 0; ///< frames a second; 0 for the file's own times
    vision::FrameRange trim;
    double start = 0; ///< the run's time at the first frame that is kept

    std::optional<ScaleStick> stick;
    Vec2 origin = Vec2::Zero();
    double turn = 0; ///< of the x axis, counter-clockwise
    CameraSide side = CameraSide::Side;
    Id body = Id::World; ///< what stands for the filmed thing, if anything does

    std::optional<vision::SpinReading> spin;
    std::vector<TrackedPoint> points;
    /// Whether position, velocity and acceleration are charted.
    std::array<bool, 3> charted{true, true, false};

    /// Whether a spin or a point has been measured.
    bool hasMarks() const { return spin || !points.empty(); }
    bool hasScale() const;
    /// Without a scale, lengths stay in pixels.
    vision::PictureAxes axes() const;
    /// The frame's disc and angle; null if there is none.
    const vision::SpinFrame* spinAt(int frame) const;
};

/// The curves that the work gives. `times` has each frame's time on the run's clock, and `spins`
/// is `spinOf` its reading.
std::vector<Measurement> measurementsOf(const VideoWork& work, const std::vector<double>& times,
                                        const std::vector<double>& spins, const Scene& scene);

} // namespace polhode::ui
