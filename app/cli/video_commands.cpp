#include "app/cli/video_commands.h"

#include "app/cli/commands.h"
#include "app/cli/progress_bar.h"
#include "physics/core/error.h"
#include "physics/io/csv_writer.h"
#include "ui/video_analysis/point/point_tracker.h"
#include "ui/video_analysis/spin/spin_meter.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <utility>

namespace polhode::cli {
namespace {

constexpr const char* trackExamples = R"(Frames count from 0, and pixels from the top left corner.

Examples:
  polhode-cli track throw.mp4 --at 12:131,208 --size 21
  polhode-cli track throw.mp4 --at 12:131,208 --size 21 --fps 240 --scale "272,446,273,47=1 m")";

constexpr const char* spinExamples = R"(Frames count from 0, and pixels from the top left corner.
Counter-clockwise as seen is positive.

Examples:
  polhode-cli spin top.mov --disc 0:960,540,180 --fps 240 --output decay.csv
  polhode-cli spin top.mov --disc 0:960,540,180 --fps 240 --near "-8000 rpm")";

constexpr double noValue = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t mostVideoNotes = 10;

void addVideoOptions(CLI::App& command, VideoOptions& options) {
    command.add_option("VIDEO", options.file, "A video file, such as an MP4 or a MOV")->required();
    command.add_option("--to", options.last, "The last frame (default: the end)")
        ->type_name("FRAME");
    command
        .add_option("--fps", options.rate,
                    "The true frames a second of slow motion (default: the file's own times)")
        ->type_name("F");
}

InputError notInForm(const std::string& option, const std::string& form, const std::string& text) {
    return {option, fmt::format("expected {}, not \"{}\"", form, text)};
}

/// Empty unless there are `count` of them.
std::vector<double> numbersBetweenCommas(const std::string& option, const std::string& text,
                                         std::size_t count) {
    std::vector<double> numbers;
    if (std::cmp_equal(std::ranges::count(text, ',') + 1, count)) {
        for (const auto part : std::views::split(text, ',')) {
            numbers.push_back(
                optionValue(option, std::string(part.begin(), part.end()), Dimension::None));
        }
    }
    return numbers;
}

int frameNumberOf(const std::string& option, const std::string& text) {
    return static_cast<int>(countOf(option, text, 0, std::numeric_limits<int>::max()));
}

/// A video, with what both commands are told about it.
struct OpenedClip {
    std::vector<double> numbers; ///< those that follow the first frame's
    VideoReader video;
    vision::FrameRange frames;
    std::vector<double> times;

    OpenedClip(const VideoOptions& options, const std::string& option, const std::string& form)
        : video(options.file) {
        const std::size_t colon = options.start.find(':');
        numbers = numbersBetweenCommas(option, options.start.substr(colon + 1),
                                       std::ranges::count(form, ',') + 1);
        if (colon == std::string::npos || numbers.empty()) {
            throw notInForm(option, form, options.start);
        }
        frames = {frameNumberOf(option, options.start.substr(0, colon)),
                  options.last.empty() ? video.frameCount() - 1
                                       : frameNumberOf("--to", options.last)};
        const double rate =
            options.rate.empty() ? 0 : optionValue("--fps", options.rate, Dimension::None);
        if (!options.rate.empty() && !vision::isFrameRate(rate)) {
            throw InputError("--fps", fmt::format("must be from {} to {:.0f}",
                                                  vision::leastFrameRate, vision::mostFrameRate));
        }
        times = vision::frameTimes(video, rate);
        if (rate == 0 && vision::isSlowedDown(video)) {
            note(fmt::format("the camera says that it filmed {:g} frames a second; if so, add "
                             "--fps {:g}",
                             video.captureRate(), video.captureRate()));
        }
    }

    void note(const std::string& text) const { report(video.file().string() + ": note: " + text); }

    void noteSome(const std::vector<std::string>& texts) const {
        for (std::size_t i = 0; i < std::min(texts.size(), mostVideoNotes); ++i) {
            note(texts[i]);
        }
        if (texts.size() > mostVideoNotes) {
            note(fmt::format("and {} more gaps", texts.size() - mostVideoNotes));
        }
    }

    void noteRepeats() const {
        note("it repeats frames, so the values are interpolated between the frames that are new; "
             "a rate given with --fps must count the copies too");
    }

    /// Calls `measure` with a `FrameProgress` that draws a bar.
    auto withProgress(const auto& measure) const {
        ProgressBar bar(false);
        return measure([&](int frame) {
            bar.show(static_cast<double>(frame - frames.first) / frames.count());
            return true;
        });
    }

    /// `cells` gives the two values of a row, by its number.
    void writeRows(std::ostream& out, const std::array<const char*, 2>& headings,
                   const std::function<Vec2(int)>& cells) const {
        CsvWriter csv(out);
        for (const char* heading : {"time (s)", headings[0], headings[1], "frame"}) {
            csv.text(heading);
        }
        csv.endRow();
        for (int k = frames.first; k <= frames.last; ++k) {
            const Vec2 values = cells(k - frames.first);
            for (const double cell : {times[k], values[0], values[1]}) {
                csv.number(cell);
            }
            csv.text(std::to_string(k));
            csv.endRow();
        }
    }
};

/// The origin is the picture's bottom left corner.
vision::PictureAxes scaledAxes(const std::string& text, const VideoReader& video) {
    const std::size_t equals = text.find('=');
    const std::vector<double> ends = numbersBetweenCommas("--scale", text.substr(0, equals), 4);
    if (equals == std::string::npos || ends.empty()) {
        throw notInForm("--scale", "X1,Y1,X2,Y2=LENGTH", text);
    }
    const double length = optionValue("--scale", text.substr(equals + 1), Dimension::Length);
    const double scale = length / math::hypot(ends[2] - ends[0], ends[3] - ends[1]);
    if (!std::isfinite(scale) || scale <= 0) {
        throw InputError("--scale", "the two ends must differ, and the length must be above 0");
    }
    return {Vec2(0, video.height()), 0, scale};
}

void noteAliases(const OpenedClip& clip, const vision::SpinReading& reading,
                 const vision::SpinEnds& ends) {
    const double spacing = aliasSpacing(reading, clip.times);
    const auto both = [](double spin) {
        return fmt::format("{:.1f} rad/s ({:.0f} rpm)", spin, spin * 30 / pi);
    };
    report(fmt::format(
        "{}: warning: the clip does not settle the alias, since the disc is not seen at rest. This "
        "is the slowest likely spin, which starts at {}, but one that starts at {} or {} gives the "
        "same pictures, and so on. Give a rough starting spin with --near.",
        clip.video.file().string(), both(ends.start), both(ends.start - spacing),
        both(ends.start + spacing)));
}

} // namespace

void addTrackOptions(CLI::App& command, VideoOptions& options) {
    command.add_option("--at", options.start, "Where the thing is, in the first frame to follow")
        ->type_name("FRAME:X,Y")
        ->required();
    command.add_option("--size", options.size, "The side of a box that holds the thing")
        ->type_name("PIXELS")
        ->required();
    addVideoOptions(command, options);
    command
        .add_option("--scale", options.scale,
                    "Two points and the length between them; x and y are then in metres, y up")
        ->type_name("X1,Y1,X2,Y2=LENGTH");
    command.footer(trackExamples);
}

void addSpinOptions(CLI::App& command, VideoOptions& options) {
    command
        .add_option("--disc", options.start, "A circle round the face, in the first frame to read")
        ->type_name("FRAME:X,Y,RADIUS")
        ->required();
    addVideoOptions(command, options);
    command
        .add_option("--near", options.roughSpin, "A rough starting spin, which chooses the alias")
        ->type_name("SPIN");
    command.footer(spinExamples);
}

void trackCommand(const VideoOptions& options, std::ostream& out) {
    OpenedClip clip(options, "--at", "FRAME:X,Y");
    const std::optional<vision::PictureAxes> axes =
        options.scale.empty() ? std::nullopt : std::optional(scaledAxes(options.scale, clip.video));
    const vision::TrackRequest request{clip.frames, Vec2(clip.numbers[0], clip.numbers[1]),
                                       optionValue("--size", options.size, Dimension::None)};
    vision::PointTrack track = clip.withProgress([&](const vision::FrameProgress& progress) {
        return trackPoint(clip.video, request, progress);
    });
    if (vision::undoRepeats(track, partOf(clip.times, clip.frames))) {
        clip.noteRepeats();
    }
    std::vector<std::string> losses;
    for (const vision::FrameRange& lost :
         vision::stretchesWhere(clip.frames.count(), [&](int k) { return !track[k]; })) {
        losses.push_back("the thing is lost in " + describeFrames(lost + clip.frames.first));
    }
    clip.noteSome(losses);
    clip.writeRows(out, {axes ? "x (m)" : "x (px)", axes ? "y (m)" : "y (px)"}, [&](int k) {
        const Vec2 place = track[k].value_or(Vec2::Constant(noValue));
        return axes ? axes->toWorld(place) : place;
    });
}

void spinCommand(const VideoOptions& options, std::ostream& out) {
    const double roughSpin = options.roughSpin.empty() ? 0
                                                       : optionValue("--near", options.roughSpin,
                                                                     Dimension::AngularSpeed);
    OpenedClip clip(options, "--disc", "FRAME:X,Y,RADIUS");
    const vision::SpinRequest request{clip.frames,
                                      {Vec2(clip.numbers[0], clip.numbers[1]), clip.numbers[2]}};
    vision::SpinReading reading = clip.withProgress([&](const vision::FrameProgress& progress) {
        return measureSpin(clip.video, request, clip.times, progress);
    });
    if (!options.roughSpin.empty()) {
        reading = aliasNear(reading, clip.times, roughSpin);
    }
    const std::vector<double> spins = spinOf(reading, clip.times);
    const vision::SpinEnds ends = vision::endsOf(spins);
    const std::vector<double> angles = anglesOf(reading, clip.times);
    if (reading.repeats) {
        clip.noteRepeats();
    }
    std::vector<std::string> gaps;
    for (const vision::SpinGapSpan& span : gapsOf(reading)) {
        gaps.push_back(
            fmt::format("unreadable in {}: {}", describeFrames(span.frames), reasonFor(span.gap)));
    }
    clip.noteSome(gaps);
    if (reading.basis == vision::AliasBasis::Slowest && !std::isnan(ends.start)) {
        noteAliases(clip, reading, ends);
    } else if (roughSpin * ends.start < 0) {
        clip.note(fmt::format("it turns {}, so the sign of --near was taken the other way",
                              ends.start < 0 ? "clockwise" : "counter-clockwise"));
    }
    clip.writeRows(out, {"spin (rad/s)", "angle (rad)"}, [&](int k) {
        return Vec2(spins[k], std::isnan(spins[k]) ? noValue : angles[k]);
    });
}

} // namespace polhode::cli
