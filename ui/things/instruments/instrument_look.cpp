#include "ui/things/badge_paths.h"
#include "ui/things/instruments/instrument_marks.h"
#include "ui/things/thing_look.h"

namespace polhode::ui {

namespace {

class InstrumentLook final : public ThingLook<Instrument> {
public:
    QString kind(const Instrument& /*instrument*/) const override {
        return ThingWords::tr("Instrument");
    }

    QPainterPath badge(const Instrument& instrument) const override {
        // In the order of `InstrumentType`.
        using Line = std::initializer_list<QPointF>;
        const std::array<std::vector<QList<QPointF>>, 6> drawings{{
            {Line{{1, 5}, {15, 5}, {15, 11}, {1, 11}, {1, 5}}, Line{{5, 5}, {5, 8}},
             Line{{10, 5}, {10, 8}}},
            {Line{{11, 3}, {2, 13}, {15, 13}}, Line{{7, 8}, {9, 10}, {9.5, 13}}},
            {Line{{2, 14}, {2, 3}, {14, 3}, {14, 14}}, Line{{5, 11}, {11, 11}}},
            {Line{{2, 1}, {2, 14}, {15, 14}}, Line{{8, 3}, {8, 14}}, Line{{2, 8}, {13, 8}}},
            {Line{{3, 3}, {13, 3}}, Line{{8, 3}, {8, 14}}},
            {Line{{2, 3}, {4, 3}}, Line{{7, 6}, {9, 6}}, Line{{12, 13}, {14, 13}}},
        }};
        QPainterPath lines;
        for (const QList<QPointF>& line : drawings.at(static_cast<std::size_t>(instrument.type))) {
            lines.addPolygon(line);
        }
        return inked(lines, instrument.is(InstrumentType::Strobe) ? 3 : 1.4);
    }

    std::vector<Readout> readouts(const Instrument& /*instrument*/) const override {
        return {{"length", ThingWords::tr("Length")},
                {"offset", ThingWords::tr("Offset")},
                {"angle", ThingWords::tr("Angle")},
                {"time", ThingWords::tr("Time")},
                {"speed", ThingWords::tr("Speed")},
                {"duration", ThingWords::tr("Time in the light")},
                {"interval", ThingWords::tr("Interval")},
                {"period", ThingWords::tr("Period")},
                {"count", ThingWords::tr("Count")},
                {"position", ThingWords::tr("Position")},
                {"velocity", ThingWords::tr("Velocity")},
                {"acceleration", ThingWords::tr("Acceleration")}};
    }

    /// Each type is placed in its own way, so another is made with its tool.
    bool hidesRow(const Instrument& /*instrument*/, std::string_view keys) const override {
        return keys == "type";
    }

    void addMarks(const Frame& frame, const Camera& camera,
                  std::vector<Mark>& marks) const override {
        for (const Instrument& instrument : frame.scene->instruments) {
            marks.push_back(markOf(instrument, frame, camera));
        }
    }

    /// A point that is given to another body goes to that body's origin.
    void reattach(Instrument& instrument, std::string_view key) const override {
        (key == "a" ? instrument.a : key == "b" ? instrument.b : instrument.c).point.setZero();
    }
};

} // namespace

const ThingLook<Instrument>& lookOfThing(Tag<Instrument> /*kind*/) {
    static const InstrumentLook look;
    return look;
}

} // namespace polhode::ui
