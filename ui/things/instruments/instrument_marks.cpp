#include "ui/things/instruments/instrument_marks.h"

#include "physics/scene/formula/formulas.h"
#include "physics/scene/instrument/readings.h"
#include "ui/drawing/markers.h"
#include "ui/drawing/wires.h"
#include "ui/kit/plot/scale.h"

#include <algorithm>
#include <cmath>

namespace polhode::ui {

namespace {

constexpr QRgb scaleRgb = 0x8a5a00;
constexpr QRgb lightRgb = 0xc62828;

constexpr double instrumentLinePixels = 2.2;
constexpr double tickPixels = 5;
constexpr double tickGapPixels = 9;
constexpr double gridGapPixels = 60;
constexpr double dialPixels = 72;
constexpr double postPixels = 9;

/// However far the camera zooms in, a scale has no more divisions than this.
constexpr double mostDivisions = 100;

class InstrumentDrafter {
public:
    InstrumentDrafter(const Instrument& instrument, const Frame& frame, const Camera& camera)
        : instrument_(instrument), frame_(frame), camera_(camera),
          from_(placeOf(frame, instrument.a)), to_(placeOf(frame, instrument.b)),
          pixel_(camera.pixelSizeAt(from_)), mark_{instrument.id} {}

    Mark draft() {
        if (from_.allFinite() && to_.allFinite()) {
            // In the order of `InstrumentType`. A strobe's images are drawn from the run's samples.
            constexpr std::array parts{&InstrumentDrafter::ruler, &InstrumentDrafter::protractor,
                                       &InstrumentDrafter::lightGate, &InstrumentDrafter::grid,
                                       &InstrumentDrafter::label};
            if (!instrument_.is(InstrumentType::Strobe)) {
                (this->*parts.at(static_cast<std::size_t>(instrument_.type)))();
            }
        }
        return std::move(mark_);
    }

private:
    void line(std::vector<Vec3> points, double pixels = instrumentLinePixels,
              Ink ink = Ink::Scale) {
        const double thickness = pixels * camera_.pixelSizeAt(points.front());
        mark_.wires.push_back({std::move(points), thickness, ink, false, true});
    }

    MarkReading reading(const QString& name, const char* key, Dimension dimension) const {
        return {name, readInstrument(frame_, instrument_, key), dimension};
    }

    double divisionOf(double length, double pixels) const {
        return roundStep(std::max(pixels * pixel_, length / mostDivisions));
    }

    void ruler() {
        const double length = (to_ - from_).norm();
        const Vec3 along = (to_ - from_).normalized();
        Vec3 side = camera_.back().cross(along).normalized();
        side *= side.dot(camera_.up() + camera_.right() / 2) < 0 ? -1 : 1;
        line({from_, to_});
        for (const Vec3& end : {from_, to_}) {
            line({end - 1.6 * tickPixels * pixel_ * side, end + 1.6 * tickPixels * pixel_ * side});
        }
        const double step = divisionOf(length, tickGapPixels);
        for (int i = 1; i * step < length; ++i) {
            const Vec3 foot = from_ + i * step * along;
            line({foot, foot + (i % 5 == 0 ? 1.6 : 1) * tickPixels * pixel_ * side}, 0);
        }
        mark_.captions.push_back(
            {{(from_ + to_) / 2 + 2 * tickPixels * pixel_ * side, {}, scaleRgb, side},
             {reading({}, "length", Dimension::Length)}});
    }

    void protractor() {
        constexpr double tenDegrees = pi / 18;
        const Vec3 base = baselineOf(frame_, instrument_).normalized();
        const Vec3 arm = to_ - from_;
        const Vec3 turn = base.cross(arm);
        const Vec3 axis = (turn.isZero() ? instrument_.normal : turn).normalized();
        const double angle = std::atan2(turn.norm(), base.dot(arm));
        const double radius = std::min(dialPixels * pixel_, 0.8 * arm.norm());
        const auto onDial = [&](double at, double reach) -> Vec3 {
            return from_ + reach * (turnAbout(axis, at) * base);
        };
        line({from_, baselineEndOf(instrument_, frame_)}, 0);
        line({from_, to_});
        line(arcLine(from_, radius * base, axis, angle));
        for (int i = 1; i * tenDegrees < angle; ++i) {
            line({onDial(i * tenDegrees, radius),
                  onDial(i * tenDegrees, radius - tickPixels * pixel_)},
                 0);
        }
        const Vec3 middle = onDial(angle / 2, radius);
        mark_.captions.push_back(
            {{middle, {}, scaleRgb, middle - from_}, {reading({}, "angle", Dimension::Angle)}});
    }

    void lightGate() {
        const Pose axes = axesOf(frame_, instrument_);
        const bool blocked = readInstrument(frame_, instrument_, "blocked") > 0;
        line({from_, to_}, blocked ? 2.2 * instrumentLinePixels : instrumentLinePixels, Ink::Light);
        if (!frame_.scene->world.planar) {
            const Vec3 half = axes.orientation * Vec3(0, 0, halfSheetOf(frame_, instrument_).y());
            mark_.wires.push_back(
                {{from_ - half, to_ - half, to_ + half, from_ + half, from_ - half},
                 0,
                 Ink::Light});
        }
        for (const Vec3& end : {from_, to_}) {
            mark_.pieces.push_back({Box{Vec3::Constant(postPixels * pixel_)},
                                    {end, axes.orientation},
                                    Ink::Mount,
                                    true});
        }
        const Vec3 out = (to_ - from_).normalized();
        mark_.captions.push_back(
            {{to_ + postPixels * pixel_ * out, QString::fromStdString(instrument_.name), lightRgb,
              out},
             {reading("t =", "time", Dimension::Time), reading("v =", "speed", Dimension::Speed)}});
    }

    void grid() {
        constexpr double slack = 1 + 1e-9; // so that a line at the very end is drawn
        const Pose axes = axesOf(frame_, instrument_);
        const double length = (to_ - from_).norm();
        const Vec2 size(length, instrument_.extent.value_or(length));
        const double step = divisionOf(size.maxCoeff(), gridGapPixels);
        for (const int axis : {0, 1}) {
            const Vec3 along = axes.orientation * Vec3::Unit(axis);
            const Vec3 across = axes.orientation * Vec3::Unit(1 - axis);
            for (int i = 1; i * step <= slack * size[axis]; ++i) {
                const Vec3 foot = from_ + i * step * along;
                mark_.wires.push_back({{foot, foot + size[1 - axis] * across}, 0, Ink::Ruling});
                mark_.captions.push_back(
                    {{foot, {}, {}, -across, true}, {{{}, i * step, Dimension::Length}}});
            }
            const Vec3 tip = from_ + (size[axis] + 3 * tickPixels * pixel_) * along;
            line({from_, tip});
            mark_.wires.back().arrow = true;
            mark_.labels.push_back({tip, axis == 0 ? "x" : "y", scaleRgb, along});
        }
    }

    void label() {
        constexpr double pinPixels = 3;
        line(ringLine(from_, pinPixels, camera_));
        const QString text = QString::fromStdString(instrument_.text);
        Caption caption{{from_, text}};
        if (instrument_.constant) {
            caption = {{from_},
                       {{text, readingIn(frame_, instrument_.id, *instrument_.constant),
                         instrument_.dimension, instrument_.unit}}};
        }
        mark_.captions.push_back(std::move(caption));
    }

    const Instrument& instrument_;
    const Frame& frame_;
    const Camera& camera_;
    Vec3 from_;
    Vec3 to_;
    double pixel_;
    Mark mark_;
};

} // namespace

Mark markOf(const Instrument& instrument, const Frame& frame, const Camera& camera) {
    return InstrumentDrafter(instrument, frame, camera).draft();
}

Vec3 baselineEndOf(const Instrument& protractor, const Frame& frame) {
    if (protractor.c.body != Id::World) {
        return placeOf(frame, protractor.c);
    }
    const Vec3 vertex = placeOf(frame, protractor.a);
    return vertex +
           (placeOf(frame, protractor.b) - vertex).norm() * protractor.baseline.normalized();
}

} // namespace polhode::ui
