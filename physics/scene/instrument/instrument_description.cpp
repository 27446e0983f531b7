#include "physics/property/row.h"
#include "physics/scene/instrument/readings.h"
#include "physics/scene/thing_description.h"

namespace polhode {

namespace {

/// A strobe takes its images from the run's samples, which are this far apart (s).
constexpr double shortestStrobeInterval = 0.01;

template <InstrumentType Type>
bool isInstrumentOf(const Instrument& instrument) {
    return instrument.is(Type);
}

bool hasSecondAnchor(const Instrument& instrument) {
    return instrument.hasSecondPoint();
}

bool liesInPlane(const Instrument& instrument) {
    return instrument.hasPlane();
}

bool hasThirdAnchor(const Instrument& instrument) {
    return instrument.is(InstrumentType::Protractor) || instrument.is(InstrumentType::Grid);
}

void checkInstrument(const Instrument& instrument) {
    requireOf(!instrument.is(InstrumentType::Strobe) || instrument.a.body != Id::World, "a",
              "must name a body, a top or a soft body");
    requireOf(!instrument.normal.isZero(0), "normal", "cannot be zero");
    requireOf(!instrument.baseline.isZero(0), "baseline", "cannot be zero");
    requireOf(!instrument.hasPlane() || instrument.a != instrument.b, "anchor_b",
              "cannot be the same point as anchor_a");
}

Rows<Instrument> anchorRows() {
    using enum Dimension;
    return {
        field<&Instrument::a, &Anchor::body>(
            "a", "On", "What its first point is fixed to, or what a strobe takes images of."),
        field<&Instrument::a, &Anchor::point>(
            "anchor_a", "Point",
            "Its first point, in the frame of a. This is one end, a protractor's vertex, a grid's "
            "origin, or a label's place.")
            .measures(Length),
        field<&Instrument::b, &Anchor::body>("b", "To", "What its second point is fixed to.")
            .when(hasSecondAnchor),
        field<&Instrument::b, &Anchor::point>(
            "anchor_b", "Second point",
            "Its second point, in the frame of b. This is the other end, the end of a protractor's "
            "arm, or the end of a grid's x axis.")
            .measures(Length)
            .when(hasSecondAnchor),
        field<&Instrument::c, &Anchor::body>(
            "c", "Body",
            "The body that a protractor's baseline runs to, that a grid reads, or that alone "
            "triggers a light gate. Choose the world to name no body.")
            .when(liesInPlane),
        field<&Instrument::c, &Anchor::point>("anchor_c", "Point of body",
                                              "The point that a protractor's baseline runs to or "
                                              "that a grid reads, in the frame of c.")
            .measures(Length)
            .when(hasThirdAnchor),
        field<&Instrument::normal>("normal", "Normal",
                                   "The direction at right angles to its plane, in the world "
                                   "frame. It points to the side from which the plane is seen.")
            .rare()
            .when(liesInPlane),
    };
}

Rows<Instrument> rowsOfOneType() {
    using enum InstrumentType;
    return {
        field<&Instrument::baseline>("baseline", "Baseline",
                                     "The direction that the angle counts from, unless c is given.")
            .when(isInstrumentOf<Protractor>),
        field<&Instrument::extent>("width", "Width",
                                   "The width of its sheet of light, along the normal. It is as "
                                   "wide as it is long unless this is given.")
            .measures(Dimension::Length, positive)
            .when(isInstrumentOf<LightGate>),
        field<&Instrument::extent>(
            "height", "Height",
            "The height of the grid. It is as high as it is long unless this is given.")
            .measures(Dimension::Length, positive)
            .when(isInstrumentOf<Grid>),
        field<&Instrument::text>("text", "Text", "What it says.").when(isInstrumentOf<Label>),
        field<&Instrument::unit>(
            "unit", "Unit",
            "The unit of the value. It follows from the formula unless it is given.")
            .when(isInstrumentOf<Label>),
        field<&Instrument::constant>(
            "formula", "Value",
            "A formula whose value is shown after the text, such as \"=ball.speed\".")
            .inOwnUnit()
            .live()
            .when(isInstrumentOf<Label>),
        field<&Instrument::interval>("interval", "Interval", "The time between two images.")
            .measures(Dimension::Time, {shortestStrobeInterval, infinity})
            .when(isInstrumentOf<Strobe>),
        field<&Instrument::images>("images", "Images", "How many of the latest images are shown.")
            .within({1, mostStrobeImages})
            .when(isInstrumentOf<Strobe>),
    };
}

class InstrumentDescription final : public ThingDescription<Instrument> {
public:
    ListKey listKey() const override {
        return {"instruments", "Instrument",
                "Rulers, protractors, light gates, grids, labels and strobes. None of them affects "
                "the motion.",
                mostInstruments};
    }

    const Table& table() const override {
        static const Table table = [] {
            Rows<Instrument> rows{nameRow<Instrument>(),
                                  choice<&Instrument::type>("type", "Type",
                                                            {"ruler", "protractor", "light_gate",
                                                             "grid", "label", "strobe"},
                                                            "Which instrument it is.")
                                      .required()};
            std::ranges::copy(rowsOfOneType(), std::back_inserter(rows));
            std::ranges::copy(anchorRows(), std::back_inserter(rows));
            return tableOf(rows, checkInstrument);
        }();
        return table;
    }

    const QuantityTable* quantities() const override { return &instrumentQuantities(); }

    bool has(const Instrument& instrument, const Quantity& quantity) const override {
        return hasReading(instrument, quantity.key);
    }

    void carryWorldPoints(Instrument& instrument, const Pose& change) const override {
        for (Anchor* anchor : {&instrument.a, &instrument.b}) {
            if (anchor->body == Id::World &&
                (anchor == &instrument.a || instrument.hasSecondPoint())) {
                anchor->point = change.toWorld(anchor->point);
            }
        }
        if (instrument.hasPlane()) {
            instrument.normal = change.orientation * instrument.normal;
        }
        if (instrument.is(InstrumentType::Protractor)) {
            instrument.baseline = change.orientation * instrument.baseline;
        }
    }

    void followStretch(Instrument& instrument, const std::unordered_set<Id>& bodies,
                       const Vec3& by) const override {
        for (Anchor* anchor : {&instrument.a, &instrument.b, &instrument.c}) {
            if (bodies.contains(anchor->body)) {
                anchor->point.array() *= by.array();
            }
        }
    }
};

} // namespace

const ThingDescription<Instrument>& describeThing(Tag<Instrument> /*kind*/) {
    static const InstrumentDescription description;
    return description;
}

} // namespace polhode
