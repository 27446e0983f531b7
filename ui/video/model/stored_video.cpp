#include "ui/video/model/stored_video.h"

#include "physics/scene/rigid_thing.h"
#include "physics/scene/things.h"
#include "ui/document/experiment/stored.h"
#include "ui/video_analysis/spin/face.h"

#include <QDir>
#include <QFileInfo>

namespace polhode::ui {
namespace {

constexpr std::array<std::string_view, 2> sideWords{"side", "above"};
constexpr std::array<std::string_view, 5> basisWords{"slowest", "rest", "skew", "blur", "given"};
constexpr std::array<std::string_view, 7> gapWords{
    "", "hidden", "no_pattern", "blurred", "precession", "alias_unknown", "repeats"};
/// A day at 1,000 frames a second.
constexpr int mostStoredFrames = 86'400'000;

template <class Enum, std::size_t Count>
Enum enumIn(const std::array<std::string_view, Count>& words, const Json& json) {
    const auto found = std::ranges::find(words, json.get<std::string>());
    expectStored(found != words.end(), "it has a word that is not known");
    return static_cast<Enum>(found - words.begin());
}

/// A disc is only drawn, so it needs no more digits than these.
double roundedForDrawing(double number) {
    constexpr double parts = 1000;
    return std::round(number * parts) / parts;
}

Json storedPixel(const Vec2& pixel) {
    return Json::array({pixel.x(), pixel.y()});
}

Vec2 pixelIn(const Json& json, std::size_t first = 0) {
    return {json.at(first).get<double>(), json.at(first + 1).get<double>()};
}

Json storedSpin(const vision::SpinReading& spin) {
    Json json{{"first", spin.firstFrame},
              {"symmetry", spin.symmetry},
              {"alias", basisWords[static_cast<int>(spin.basis)]}};
    for (const auto& [disc, angle, gap] : spin.frames) {
        Json row;
        for (const double number :
             {disc.centre.x(), disc.centre.y(), disc.radius, disc.stretch.x(), disc.stretch.y()}) {
            row.push_back(roundedForDrawing(number));
        }
        row.push_back(gap == vision::SpinGap::None ? Json(angle)
                                                   : Json(gapWords[static_cast<int>(gap)]));
        json["frames"].push_back(std::move(row));
    }
    if (spin.repeats) {
        json["repeats"] = {{"copies", spin.repeats.copies}, {"even", spin.repeats.even}};
    }
    return json;
}

vision::SpinReading spinIn(const Json& json, int frameCount) {
    vision::SpinReading spin{json.at("first"),
                             {},
                             json.at("symmetry"),
                             enumIn<vision::AliasBasis>(basisWords, json.at("alias"))};
    for (const Json& row : json.at("frames")) {
        vision::SpinFrame& frame = spin.frames.emplace_back();
        frame.disc = {pixelIn(row), row.at(2), pixelIn(row, 3)};
        if (row.at(5).is_string()) {
            frame.gap = enumIn<vision::SpinGap>(gapWords, row.at(5));
        } else {
            frame.angle = row.at(5);
        }
    }
    if (json.contains("repeats")) {
        const Json& repeats = json["repeats"];
        spin.repeats = {repeats.at("copies").get<std::vector<bool>>(), repeats.at("even")};
        expectStored(spin.repeats.copies.size() == spin.frames.size(),
                     "its repeated frames do not fit its spin");
    }
    expectStored(!spin.frames.empty() && spin.firstFrame >= 0 &&
                     std::ssize(spin.frames) <= frameCount - spin.firstFrame &&
                     spin.symmetry >= 1 && spin.symmetry <= vision::harmonicCount,
                 "its spin does not fit its video");
    return spin;
}

Json storedPoint(const TrackedPoint& point) {
    Json json{{"name", point.name.toStdString()},
              {"size", point.size},
              {"followed_to", point.followedTo},
              {"marks", Json::array()}};
    for (const auto& [frame, mark] : point.marks) {
        json["marks"].push_back(Json::array({frame, mark.place.x(), mark.place.y(), mark.byHand}));
    }
    return json;
}

TrackedPoint pointIn(const Json& json, int frameCount) {
    TrackedPoint point{
        QString::fromStdString(json.at("name")), json.at("size"), {}, json.at("followed_to")};
    for (const Json& row : json.at("marks")) {
        point.marks[row.at(0)] = {pixelIn(row, 1), row.at(3)};
    }
    expectStored(!point.marks.empty() && point.marks.begin()->first >= 0 &&
                     point.marks.rbegin()->first <= point.followedTo &&
                     point.followedTo < frameCount,
                 "a point's marks do not fit its video");
    return point;
}

} // namespace

Json storedVideo(const VideoWork& work, const Scene& scene, const QString& sceneFile) {
    const QString file = sceneFile.isEmpty()
                             ? work.file
                             : QFileInfo(sceneFile).absoluteDir().relativeFilePath(work.file);
    Json json{{"file", file.toStdString()},
              {"frames", work.frameCount},
              {"size", storedPixel(work.size)},
              {"rate", work.trueRate},
              {"trim", Json::array({work.trim.first, work.trim.last})},
              {"start", work.start},
              {"origin", storedPixel(work.origin)},
              {"turn", work.turn},
              {"seen_from", sideWords[static_cast<int>(work.side)]},
              {"charted", work.charted},
              {"points", Json::array()}};
    if (findRigidThing(scene, work.body)) {
        json["body"] = nameOf(scene, work.body);
    }
    if (work.stick) {
        json["stick"] = {{"from", storedPixel(work.stick->ends[0])},
                         {"to", storedPixel(work.stick->ends[1])},
                         {"length", storedNumber(work.stick->length)}};
    }
    if (work.spin) {
        json["spin"] = storedSpin(*work.spin);
    }
    for (const TrackedPoint& point : work.points) {
        json["points"].push_back(storedPoint(point));
    }
    return json;
}

VideoWork videoIn(const Json& json, const Scene& scene, const QString& sceneFile) {
    const QDir folder = QFileInfo(sceneFile).absoluteDir();
    VideoWork work{
        .file = QDir::cleanPath(folder.absoluteFilePath(QString::fromStdString(json.at("file")))),
        .frameCount = json.at("frames"),
        .size = pixelIn(json.at("size")),
        .trueRate = json.at("rate"),
        .trim = {json.at("trim").at(0), json.at("trim").at(1)},
        .start = json.at("start"),
        .origin = pixelIn(json.at("origin")),
        .turn = json.at("turn"),
        .side = enumIn<CameraSide>(sideWords, json.at("seen_from")),
        .charted = json.at("charted")};
    expectStored(work.trim.first >= 0 && work.trim.first <= work.trim.last &&
                     work.trim.last < work.frameCount && work.frameCount <= mostStoredFrames,
                 "the frames that it keeps are not in its video");
    expectStored(work.trueRate == 0 || vision::isFrameRate(work.trueRate),
                 "its frame rate is out of range");
    if (json.contains("body")) {
        const IdsByName ids = idsByName(scene);
        const auto found = ids.find(json["body"]);
        work.body = found != ids.end() ? found->second : Id::World;
    }
    if (json.contains("stick")) {
        const Json& stick = json["stick"];
        work.stick = {{pixelIn(stick.at("from")), pixelIn(stick.at("to"))},
                      numberIn(stick.at("length"))};
        expectStored(work.stick->length.value_or(1) > 0, "its stick has no length");
    }
    if (json.contains("spin")) {
        work.spin = spinIn(json["spin"], work.frameCount);
    }
    for (const Json& point : json.at("points")) {
        work.points.push_back(pointIn(point, work.frameCount));
    }
    return work;
}

} // namespace polhode::ui
