#include "ui/tools/measure/instrument_points.h"

#include "physics/scene/instrument/readings.h"
#include "physics/scene/things.h"
#include "ui/things/instruments/instrument_marks.h"
#include "ui/tools/measure/snapping.h"

namespace polhode::ui {

std::vector<Vec3> pointsOfInstrument(const Instrument& instrument, const Frame& frame) {
    std::vector<Vec3> points{placeOf(frame, instrument.a)};
    if (instrument.hasSecondPoint()) {
        points.push_back(placeOf(frame, instrument.b));
    }
    if (instrument.is(InstrumentType::Protractor)) {
        points.push_back(baselineEndOf(instrument, frame));
    }
    return points;
}

void movePointOfInstrument(Instrument& instrument, const Frame& frame, std::size_t index,
                           const SpanEnd& place) {
    const bool isLoose = place.id == Id::World;
    const Anchor anchor = anchorOf(heldBy(instrument.type, *frame.scene, place));
    if (index == 0) {
        instrument.a = isLoose && instrument.is(InstrumentType::Strobe) ? instrument.a : anchor;
    } else if (index == 1) {
        instrument.b = anchor;
    } else if (isLoose) {
        instrument.c = {};
        instrument.baseline =
            alignedDirection(frame, place.point - placeOf(frame, instrument.a), {}).normalized();
    } else {
        instrument.c = anchor;
    }
}

} // namespace polhode::ui
