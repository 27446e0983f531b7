#include "physics/scene/instrument/readings.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/frame/quantity_table.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace polhode {

namespace {

/// One channel of one type of instrument.
struct ReadingRow {
    InstrumentType type;
    std::string key;
    Dimension dimension;
    std::string_view sentence;
    std::function<double(const Frame&, const Instrument&)> read;
};

Vec3 spanOf(const Frame& frame, const Instrument& instrument) {
    return placeOf(frame, instrument.b) - placeOf(frame, instrument.a);
}

/// Its size is the true angle in space, and its sign is that of the turn about `normal`.
double angleOf(const Frame& frame, const Instrument& protractor) {
    const Vec3 from = baselineOf(frame, protractor);
    const Vec3 to = spanOf(frame, protractor);
    const Vec3 turn = from.cross(to);
    return math::atan2(turn.dot(protractor.normal) < 0 ? -turn.norm() : turn.norm(), from.dot(to));
}

/// Of the point that a grid reads, along its axes. The grid's own motion is not taken off.
Vec3 motionAlongGrid(const Frame& frame, const Instrument& grid, Vec3 BodySample::* motion) {
    const std::optional<BodySample> body = wholeOf(frame, grid.c.body);
    return body ? Vec3(axesOf(frame, grid).orientation.conjugate() * (*body).*motion)
                : Vec3::Constant(GateSample::unread);
}

void addGridRows(std::vector<ReadingRow>& rows) {
    using enum Dimension;
    for (const int axis : {0, 1}) {
        const std::string part = axis == 0 ? ".x" : ".y";
        rows.push_back({InstrumentType::Grid, "position" + part, Length,
                        "The position of the point that a grid reads, along the grid's axes.",
                        [axis](const Frame& frame, const Instrument& grid) {
                            return axesOf(frame, grid).toLocal(placeOf(frame, grid.c))[axis];
                        }});
        rows.push_back({InstrumentType::Grid, "velocity" + part, Speed,
                        "The velocity of the body that a grid reads, along the grid's axes.",
                        [axis](const Frame& frame, const Instrument& grid) {
                            return motionAlongGrid(frame, grid, &BodySample::velocity)[axis];
                        }});
        rows.push_back({InstrumentType::Grid, "acceleration" + part, Acceleration,
                        "The acceleration of the body that a grid reads, along the grid's axes.",
                        [axis](const Frame& frame, const Instrument& grid) {
                            return motionAlongGrid(frame, grid, &BodySample::acceleration)[axis];
                        }});
    }
}

void addGateRows(std::vector<ReadingRow>& rows) {
    using enum Dimension;
    const auto add = [&](const char* key, Dimension dimension, const char* sentence, auto read) {
        rows.push_back({InstrumentType::LightGate, key, dimension, sentence,
                        [read](const Frame& frame, const Instrument& gate) -> double {
                            const GateSample* seen = findById(frame.gates, gate.id);
                            return seen != nullptr ? std::invoke(read, *seen) : GateSample::unread;
                        }});
    };
    add("time", Time, "When a body last entered a light gate.", &GateSample::time);
    add("speed", Speed, "The speed at which a body last entered a light gate.", &GateSample::speed);
    add("duration", Time, "How long the last body to leave a light gate was in the light.",
        &GateSample::duration);
    add("interval", Time, "The time between the last two entries into a light gate.",
        &GateSample::interval);
    add("period", Time,
        "The time spanned by the last three entries into a light gate, which is a pendulum's "
        "period.",
        &GateSample::period);
    add("count", None, "How many times a body has entered a light gate.", &GateSample::count);
    add("blocked", None, "It is 1 while a body is in a light gate, and otherwise 0.",
        [](const GateSample& seen) { return seen.blockers > 0 ? 1 : 0; });
}

const std::vector<ReadingRow>& readingRows() {
    static const std::vector<ReadingRow> all = [] {
        std::vector<ReadingRow> rows{{InstrumentType::Ruler, "length", Dimension::Length,
                                      "The distance between a ruler's ends.",
                                      [](const Frame& frame, const Instrument& ruler) {
                                          return spanOf(frame, ruler).norm();
                                      }}};
        for (int axis = 0; axis < 3; ++axis) {
            rows.push_back({InstrumentType::Ruler, std::string("offset.") + "xyz"[axis],
                            Dimension::Length, "The vector from a ruler's first end to its second.",
                            [axis](const Frame& frame, const Instrument& ruler) {
                                return spanOf(frame, ruler)[axis];
                            }});
        }
        rows.push_back({InstrumentType::Protractor, "angle", Dimension::Angle,
                        "The angle from a protractor's baseline to its arm, counter-clockwise.",
                        angleOf});
        addGateRows(rows);
        addGridRows(rows);
        return rows;
    }();
    return all;
}

const ReadingRow* readingRowOf(const Instrument& instrument, std::string_view key) {
    const auto found = std::ranges::find(readingRows(), key, &ReadingRow::key);
    const bool readsNothing = instrument.is(InstrumentType::Grid) && instrument.c.body == Id::World;
    return found != readingRows().end() && found->type == instrument.type && !readsNothing
               ? &*found
               : nullptr;
}

} // namespace

Vec3 placeOf(const Frame& frame, const Anchor& anchor) {
    return anchor.body == Id::World ? anchor.point
                                    : placeInFrame(frame, anchor.body, anchor.point)
                                          .value_or(Vec3::Constant(GateSample::unread));
}

Pose axesOf(const Frame& frame, const Instrument& instrument) {
    const Vec3 span = spanOf(frame, instrument);
    Mat3 axes;
    axes.col(0) = span.isZero(0) ? instrument.normal.unitOrthogonal() : span.normalized();
    const Vec3 across = instrument.normal.cross(axes.col(0));
    axes.col(1) = across.isZero() ? Vec3(axes.col(0)).unitOrthogonal() : across.normalized();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    return {placeOf(frame, instrument.a), Quat(axes)};
}

Vec3 baselineOf(const Frame& frame, const Instrument& protractor) {
    return protractor.c.body == Id::World
               ? protractor.baseline
               : Vec3(placeOf(frame, protractor.c) - placeOf(frame, protractor.a));
}

Vec2 halfSheetOf(const Frame& frame, const Instrument& gate) {
    const double length = spanOf(frame, gate).norm();
    return Vec2(length, gate.extent.value_or(length)) / 2;
}

const QuantityTable& instrumentQuantities() {
    static const QuantityTable table = [] {
        QuantityTable rows("an instrument", locateInScene<&Scene::instruments>);
        for (const ReadingRow& row : readingRows()) {
            rows.addRow(row.key, row.dimension, row.sentence,
                        [&row](const Frame& frame, std::size_t index) {
                            return row.read(frame, frame.scene->instruments[index]);
                        });
        }
        return rows;
    }();
    return table;
}

bool hasReading(const Instrument& instrument, std::string_view key) {
    return readingRowOf(instrument, key) != nullptr;
}

double readInstrument(const Frame& frame, const Instrument& instrument, std::string_view key) {
    const ReadingRow* row = readingRowOf(instrument, key);
    return row != nullptr ? row->read(frame, instrument) : GateSample::unread;
}

} // namespace polhode
