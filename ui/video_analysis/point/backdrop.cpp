#include "ui/video_analysis/point/backdrop.h"

#include <set>

namespace polhode::vision {
namespace {

constexpr int tileCells = 32;
constexpr int mostBackdropFrames = 25;
/// With fewer, a thing that passes a place twice would enter the median.
constexpr int leastBackdropFrames = 7;
constexpr std::size_t fewKeyFrames = 3;
constexpr int earlyPart = 5;
/// The frames that are held have no more pixels than this, which is about 100 MB.
constexpr double backdropPixels = 60e6;
/// The squared difference of colour at which a cell is half foreground.
constexpr float foregroundContrast = 550;

/// Each frame costs the decoding of all from its key frame on. So key frames are used if there are
/// enough, and frames soon after them if there are a few.
std::set<int> spreadFrames(const VideoReader& video) {
    const int count = std::clamp(static_cast<int>(backdropPixels / video.width() / video.height()),
                                 leastBackdropFrames, mostBackdropFrames);
    std::set<int> even;
    std::set<int> keys;
    std::set<int> early;
    for (int i = 0; i < count; ++i) {
        const auto frame = static_cast<int>((i + 0.5) * video.frameCount() / count);
        even.insert(frame);
        const int key = std::max(video.keyFrameBefore(frame), 0);
        keys.insert(key);
        early.insert(key + (frame - key) / earlyPart);
    }
    return keys.size() >= leastBackdropFrames ? keys : keys.size() >= fewKeyFrames ? early : even;
}

/// Sorts every cell's values at once, by a network of exchanges, which vectorises.
Plane medianPlane(std::vector<Plane>& planes) {
    for (std::size_t settled = 0; settled <= planes.size() / 2; ++settled) {
        float* least = planes[settled].row(0);
        for (std::size_t other = settled + 1; other < planes.size(); ++other) {
            float* value = planes[other].row(0);
            for (int i = 0; i < planes[settled].size(); ++i) {
                const float larger = std::max(least[i], value[i]);
                least[i] = std::min(least[i], value[i]);
                value[i] = larger;
            }
        }
    }
    return planes[planes.size() / 2];
}

int tileOf(int cell) {
    return (cell >= 0 ? cell : cell - tileCells + 1) / tileCells;
}

} // namespace

Backdrop::Backdrop(VideoReader& video, int cell, const std::function<bool()>& goOn) : cell_(cell) {
    for (const int frame : spreadFrames(video)) {
        frames_.push_back(video.frame(frame));
        if (!goOn()) {
            break;
        }
    }
}

/// A tile has a border of one cell, which the softening spoils.
const Colours& Backdrop::tile(int column, int row) {
    const auto [entry, isNew] = tiles_.try_emplace({column, row});
    if (isNew) {
        const PixelGrid grid{(column * tileCells - 1) * cell_, (row * tileCells - 1) * cell_,
                             tileCells + 2, tileCells + 2, cell_};
        std::array<std::vector<Plane>, colourCount> samples;
        for (const VideoFrame& frame : frames_) {
            Patch patch(frame, grid);
            for (int c = 0; c < colourCount; ++c) {
                samples[c].push_back(std::move(patch.colours[c]));
            }
        }
        std::ranges::transform(samples, entry->second.begin(), medianPlane);
    }
    return entry->second;
}

Plane Backdrop::foregroundOf(const Patch& patch) {
    const PixelGrid& grid = patch.grid;
    Plane foreground(grid.columns, grid.rows);
    for (int y = 0; y < grid.rows; ++y) {
        const int down = grid.top / cell_ + y;
        for (int x = 0; x < grid.columns;) {
            const int across = grid.left / cell_ + x;
            const Colours& still = tile(tileOf(across), tileOf(down));
            const int left = across - tileOf(across) * tileCells;
            const int count = std::min(tileCells - left, grid.columns - x);
            for (int c = 0; c < colourCount; ++c) {
                const float* seen = patch.colours[c].row(y) + x;
                const float* usual = still[c].row(down - tileOf(down) * tileCells + 1) + left + 1;
                float* sum = foreground.row(y) + x;
                for (int i = 0; i < count; ++i) {
                    sum[i] += (seen[i] - usual[i]) * (seen[i] - usual[i]);
                }
            }
            x += count;
        }
    }
    for (int i = 0; i < foreground.size(); ++i) {
        const float odds = foreground[i] / foregroundContrast;
        foreground[i] = 1 - 2 / (2 + odds + odds * odds);
    }
    return foreground;
}

} // namespace polhode::vision
