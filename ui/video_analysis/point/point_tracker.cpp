#include "ui/video_analysis/point/point_tracker.h"

#include "physics/core/error.h"
#include "ui/video_analysis/point/backdrop.h"
#include "ui/video_analysis/point/look.h"
#include "ui/video_analysis/repeats.h"

#include <fmt/format.h>

// Each frame is searched at half resolution round the place that the thing's velocity predicts. The
// best few places are looked at closely, and the winner is tried at several turns.

namespace polhode::vision {
namespace {

constexpr double mostCellsInBox = 32;
constexpr int candidateCount = 3;
/// The side of the block of places that a close look scores.
constexpr int closeBlock = 8;
/// Turns are tried each way, the larger one only if the smaller one gains.
constexpr std::array<double, 2> trialTurns{0.1, 0.35};
/// A turn must gain this much, or noise would turn a round thing.
constexpr float leastGainOfTurn = 0.003F;
/// A thing counts as round if it is this much like itself when it is upside down.
constexpr float leastRoundness = 0.5F;
constexpr float learningRate = 0.3F;

/// A part of the backdrop, such as one tile of many, has moved only if it fits this much better
/// elsewhere.
constexpr float mostForegroundIfStill = 0.3F;
constexpr float stayingBonus = 0.25F;

/// The score falls by this at one spread from the predicted place, and with the square beyond.
constexpr double strayPenalty = 0.075;
constexpr double spreadsSearched = 2.6;
/// The spread, in boxes: while the velocity is unknown, and at most.
constexpr double firstSpread = 3;
constexpr double widestSpread = 4;
/// What the size of the box, and the speed, each add to the spread in a frame.
constexpr double spreadOfMotion = 0.4;
/// While the thing is lost, the whole picture is searched in one of this many frames.
constexpr int wholeSearchEvery = 8;
/// The most that straying costs. For a thing that is lost, that is less than a still twin loses.
constexpr double mostStrayPenalty = 0.5;
constexpr double mostPenaltyIfLost = 0.25;

/// The thing is lost below this score, or if the score falls from its running mean by both
/// `suddenFall` and `suddenDeviations` of its mean deviation.
constexpr double leastScore = 0.35;
constexpr double suddenFall = 0.25;
constexpr double suddenDeviations = 4;
constexpr double scoreMemory = 0.1;
/// It is kept in any case if it is where it was expected, scores this, and has lost no more than
/// this for missing foreground.
constexpr double leastScoreOnCourse = 0.5;
constexpr double mostMissingOnCourse = 0.05;

/// Copies are told in the whole picture, since they can make the thing be lost. Its cells are this
/// share of the box, unless there would then be more than so many along it.
constexpr double repeatCellOfBox = 0.25;
constexpr double mostRepeatCells = 96;

struct Sighting {
    Vec2 place = Vec2::Zero(); ///< in pixels
    double turn = 0;
    float likeness = 0;
    float score = -1;
};

class PointFollower {
public:
    PointFollower(VideoReader& video, const TrackRequest& request,
                  const std::function<bool()>& goOn)
        : picture_(Vec2::Zero(), Vec2(video.width(), video.height())), box_(request.size),
          cell_(static_cast<int>(std::ceil(box_ / mostCellsInBox))),
          side_(2 * static_cast<int>(std::ceil(box_ / cell_ / 2))), backdrop_(video, cell_, goOn),
          place_(request.start) {
        const View view = viewOf(video.frame(request.frames.first), place_, Vec2::Zero());
        first_ = recent_ = lookAt(view, {place_});
        // Half a turn about the middle of a round thing leaves it as it was.
        const Matcher reversed = matcherAt(place_, pi);
        const Sighting twin =
            lookClosely(view, reversed, lookClosely(view, reversed, place_, pi).place, pi);
        if (twin.likeness >= leastRoundness) {
            toMiddle_ = (twin.place - place_) / 2;
        }
    }

    /// `pace` is the time since the frame before, in usual frames.
    std::optional<Vec2> follow(const VideoFrame& frame, double pace) {
        elapsed_ += pace;
        const Vec2 expected = place_ + velocity_.value_or(Vec2::Zero()) * elapsed_;
        predicted_ = expected.cwiseMax(picture_.min()).cwiseMin(picture_.max());
        spread_ = velocity_ ? std::max(elapsed_, 1.0) *
                                  (spreadOfMotion * (box_ + velocity_->norm()) + surprise_)
                            : firstSpread * box_;
        spread_ = std::min(spread_, std::max(widestSpread * box_, spread_ / elapsed_));
        const bool everywhere = missed_ > 0 && missed_ % wholeSearchEvery == 0;
        Eigen::AlignedBox2d region = picture_;
        if (!everywhere) {
            const Vec2 reach = Vec2::Constant(spreadsSearched * spread_);
            region.clamp(Eigen::AlignedBox2d(predicted_ - reach, predicted_ + reach));
        }
        const View view = viewOf(frame, region.center(), region.sizes() / 2);
        const Sighting best = search(view, region);
        if (!isTheThing(best)) {
            ++missed_;
            return std::nullopt;
        }
        adopt(view, best);
        // A click is never just in the middle, and must not circle it as the thing rolls.
        return place_ + planeRotation(turn_) * toMiddle_ - toMiddle_;
    }

private:
    struct View {
        Patch patch;
        SearchArea area;
    };

    View viewOf(const VideoFrame& frame, const Vec2& centre, const Vec2& reach) {
        const double margin = (0.75 * side_ + closeBlock + 2) * cell_;
        Patch patch(frame, gridAround(centre, reach + Vec2::Constant(margin), cell_));
        Plane foreground = backdrop_.foregroundOf(patch);
        SearchArea area(std::move(patch.colours), std::move(foreground));
        return {std::move(patch), std::move(area)};
    }

    Look lookAt(const View& view, const Sighting& seen) const {
        return {view.area,
                view.patch.toCells(seen.place),
                seen.turn,
                side_,
                {view.patch.toCells(picture_.min()), view.patch.toCells(picture_.max())}};
    }

    Matcher matcherAt(const Vec2& place, double turn) const {
        return {*recent_,
                *first_,
                turn,
                {(picture_.min() - place) / cell_, (picture_.max() - place) / cell_}};
    }

    float penaltyAt(const Vec2& place) const {
        return static_cast<float>(
            std::min(strayPenalty * (place - predicted_).squaredNorm() / square(spread_),
                     missed_ > 0 ? mostPenaltyIfLost : mostStrayPenalty));
    }

    std::vector<Vec2> candidates(const View& view, const Eigen::AlignedBox2d& region,
                                 const Matcher& matcher) const {
        const SearchArea area = view.area.halved();
        const Matcher coarse = matcher.halved();
        const Vec2 toCentre = Vec2::Constant((side_ - 1) / 2.0);
        const Eigen::Vector2i low =
            ((view.patch.toCells(region.min()) - toCentre) / 2).array().ceil().cast<int>();
        const Eigen::Vector2i count = (region.sizes() / (2 * cell_)).cast<int>().cwiseMax(1);
        const auto placeOf = [&](const Vec2& index) {
            return view.patch.toPixels(2 * (low.cast<double>() + index) + toCentre);
        };
        Plane scores = coarse.scores(area, low.x(), low.y(), count.x(), count.y()).score;
        for (int i = 0; i < scores.size(); ++i) {
            scores[i] -=
                penaltyAt(placeOf(Eigen::Vector2i(i % count.x(), i / count.x()).cast<double>()));
        }
        std::vector<Vec2> places;
        for (int k = 0; k < candidateCount; ++k) {
            const Vec2 peak = peakOf(scores).place;
            places.push_back(placeOf(peak));
            const Eigen::Array2i centre = peak.array().round().cast<int>();
            const Eigen::Array2i from = (centre - closeBlock / 4).max(0);
            const Eigen::Array2i to = (centre + closeBlock / 4 + 1).min(count.array());
            for (int y = from.y(); y < to.y(); ++y) {
                std::fill(&scores(from.x(), y), &scores(to.x(), y), -1.0F);
            }
        }
        return places;
    }

    Sighting lookClosely(const View& view, const Matcher& matcher, const Vec2& near,
                         double turn) const {
        const Vec2 toCentre = Vec2::Constant((side_ - 1) / 2.0);
        const Eigen::Array2i room(view.patch.grid.columns, view.patch.grid.rows);
        const Eigen::Array2i low =
            ((view.patch.toCells(near) - toCentre).array() - (closeBlock - 1) / 2.0)
                .round()
                .cast<int>()
                .min(room - side_ - closeBlock)
                .max(0);
        const MatchScores found =
            matcher.scores(view.area, low.x(), low.y(), closeBlock, closeBlock);
        const Peak peak = peakOf(found.score);
        const Eigen::Array2i index = peak.place.array().round().cast<int>();
        return {view.patch.toPixels(low.cast<double>().matrix() + peak.place + toCentre), turn,
                found.likeness(index.x(), index.y()), peak.height};
    }

    Sighting search(const View& view, const Eigen::AlignedBox2d& region) const {
        // A thing that is lost may come back anywhere, so then none of its look is left out.
        const Matcher matcher = matcherAt(missed_ > 0 ? picture_.center() : predicted_, turn_);
        const auto merit = [&](const Sighting& seen) { return seen.score - penaltyAt(seen.place); };
        Sighting best{predicted_};
        for (const Vec2& candidate : candidates(view, region, matcher)) {
            const Sighting seen = lookClosely(view, matcher, candidate, turn_);
            best = merit(seen) > merit(best) ? seen : best;
        }
        if (matcher.foreground() < mostForegroundIfStill && region.contains(place_)) {
            const Sighting stayed = lookClosely(view, matcher, place_, turn_);
            best = stayed.score > best.score - stayingBonus ? stayed : best;
        }
        const Sighting unturned = best;
        for (const double way : {-1, 1}) {
            for (const double by : trialTurns) {
                const double turn = turn_ + way * by;
                const Sighting seen =
                    lookClosely(view, matcherAt(unturned.place, turn), unturned.place, turn);
                if (seen.score <= unturned.score + leastGainOfTurn) {
                    break;
                }
                best = seen.score > best.score ? seen : best;
            }
        }
        return best;
    }

    bool isTheThing(const Sighting& seen) const {
        // A thing that stops for long is a part of the backdrop, and is still where it was.
        const bool stays = missed_ == 0 && (seen.place - place_).norm() < box_ / 4;
        const double score = stays ? seen.likeness : seen.score;
        const double fall = std::max(suddenFall, suddenDeviations * scoreDeviation_);
        // One that passes onto another background changes at once, but keeps its course.
        const bool keepsCourse = missed_ == 0 && seen.score >= leastScoreOnCourse &&
                                 seen.score >= seen.likeness - mostMissingOnCourse &&
                                 (seen.place - predicted_).norm() < spread_;
        return picture_.contains(seen.place) && score >= leastScore &&
               (keepsCourse || score >= usualScore_.value_or(0) - fall);
    }

    void adopt(const View& view, const Sighting& seen) {
        const Look look = lookAt(view, seen);
        recent_->learn(look, learningRate);
        first_->learn(look, 0);
        if (velocity_) {
            surprise_ = std::lerp(surprise_, (seen.place - predicted_).norm() / elapsed_, 0.5);
        }
        velocity_ = (seen.place - place_) / elapsed_;
        const double usual = usualScore_.value_or(seen.score);
        scoreDeviation_ = std::lerp(scoreDeviation_, std::abs(seen.score - usual), scoreMemory);
        usualScore_ = std::lerp(usual, double{seen.score}, scoreMemory);
        place_ = seen.place;
        turn_ = seen.turn;
        elapsed_ = 0;
        missed_ = 0;
    }

    Eigen::AlignedBox2d picture_;
    double box_;
    int cell_;
    int side_; ///< of the look, in cells; even, so that it can be halved
    Backdrop backdrop_;
    std::optional<Look> first_;
    std::optional<Look> recent_;

    Vec2 place_; ///< where it was last seen
    double turn_ = 0;
    Vec2 toMiddle_ = Vec2::Zero(); ///< from the first place, if the thing is round
    std::optional<Vec2> velocity_;
    double surprise_ = 0; ///< the recent error of the prediction
    double elapsed_ = 0;
    int missed_ = 0;
    Vec2 predicted_ = Vec2::Zero();
    double spread_ = 0;
    std::optional<double> usualScore_;
    double scoreDeviation_ = 0;
};

/// Whether the thing halts at the copies, and then goes on its way. One that vibrates halts too,
/// but turns back.
bool haltsAtCopies(const PointTrack& track, const Repeats& repeats) {
    const auto stepInto = [&](int k) -> Vec2 {
        const Vec2 lost = Vec2::Constant(std::numeric_limits<double>::quiet_NaN());
        return track[k].value_or(lost) - track[k - 1].value_or(lost);
    };
    Vec2 way = Vec2::Zero();
    double onwards = 0;
    for (int k = 1; k < std::ssize(repeats.copies); ++k) {
        if (!repeats.copies[k]) {
            const Vec2 step = stepInto(k).hasNaN() ? Vec2::Zero() : stepInto(k);
            onwards += repeats.copies[k - 1] ? way.dot(step) : 0;
            way = step;
        }
    }
    return onwards >= 0 && repeats.agreeWith([&](int k) { return stepInto(k).norm(); });
}

/// Copies spoil the velocity by which the thing is sought, so it is followed again without them.
void followExposures(VideoReader& video, const TrackRequest& request, const Exposures& exposures,
                     const std::function<bool()>& goOn, PointTrack& track) {
    const std::vector<double>& times = exposures.times;
    const double usualStep = (times.back() - times.front()) / static_cast<double>(times.size() - 1);
    PointFollower follower(video, request, goOn);
    for (std::size_t i = 1; i < times.size() && goOn(); ++i) {
        const int k = exposures.frames[i];
        track[k] = follower.follow(video.frame(request.frames.first + k),
                                   (times[i] - times[i - 1]) / usualStep);
    }
    for (int k = 1; k < std::ssize(track); ++k) {
        track[k] = track[exposures.frames[exposures.shownIn(k)]];
    }
}

} // namespace

PointTrack trackPoint(VideoReader& video, const TrackRequest& request,
                      const FrameProgress& progress) {
    requireInVideo(video, request.frames, request.start);
    const int largest = std::min(video.width(), video.height());
    if (const bool fits = request.size >= leastTrackSize && request.size <= largest; !fits) {
        throw InputError(video.file().string(),
                         fmt::format("the size of the thing must be from {} to {} pixels",
                                     leastTrackSize, largest));
    }
    const auto goOn = [&](int frame) { return !progress || progress(frame); };
    std::optional<PointFollower> follower(std::in_place, video, request,
                                          [&] { return goOn(request.frames.first); });
    const std::vector<double>& times = video.times();
    const double usualStep = times.back() / std::max(video.frameCount() - 1, 1);
    const auto cell = static_cast<int>(
        std::ceil(std::max(repeatCellOfBox * request.size,
                           std::max(video.width(), video.height()) / mostRepeatCells)));
    const PixelGrid picture{0, 0, video.width() / cell + 1, video.height() / cell + 1, cell};
    RepeatFinder finder;
    finder.add(video.frame(request.frames.first), picture);
    PointTrack track{request.start};
    for (int k = request.frames.first; goOn(k) && k < request.frames.last; ++k) {
        const VideoFrame frame = video.frame(k + 1);
        finder.add(frame, picture);
        track.push_back(follower->follow(frame, (times[k + 1] - times[k]) / usualStep));
    }
    follower.reset(); // its backdrop is large
    const FrameRange done{request.frames.first,
                          request.frames.first + static_cast<int>(track.size()) - 1};
    if (const Repeats repeats = finder.repeats(partOf(times, done));
        haltsAtCopies(track, repeats)) {
        followExposures(
            video, request, repeats.exposures(partOf(times, done)), [&] { return goOn(done.last); },
            track);
    }
    return track;
}

bool undoRepeats(PointTrack& track, std::span<const double> times) {
    bool found = false;
    for (const FrameRange& stretch : stretchesWhere(static_cast<int>(track.size()),
                                                    [&](int k) { return track[k].has_value(); })) {
        std::vector<Vec2> places(stretch.count());
        std::ranges::transform(partOf(track, stretch), places.begin(),
                               [](const std::optional<Vec2>& place) { return *place; });
        const std::span<const double> seconds = times.subspan(stretch.first, stretch.count());
        const Repeats repeats = repeatsAlong(places, seconds);
        if (!repeats) {
            continue;
        }
        found = true;
        const Exposures exposures = repeats.exposures(seconds);
        for (const int axis : {0, 1}) {
            std::vector<double> values(exposures.frames.size());
            std::ranges::transform(exposures.frames, values.begin(),
                                   [&](int frame) { return places[frame][axis]; });
            for (int k = stretch.first; const double value : exposures.resampled(values, seconds)) {
                (*track[k++])[axis] = value;
            }
        }
    }
    return found;
}

} // namespace polhode::vision
