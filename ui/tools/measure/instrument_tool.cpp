#include "ui/tools/measure/instrument_tool.h"

#include "physics/scene/frame/frame_queries.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/document/editing/parameters.h"
#include "ui/document/run.h"
#include "ui/kit/plot/scale.h"
#include "ui/tools/create/placement.h"
#include "ui/tools/measure/snapping.h"
#include "ui/view/scene_view.h"

namespace polhode::ui {

namespace {

constexpr double shortestInstrumentPixels = 6;

/// An arm that hangs more than this sine below the level is measured from the plumb line.
constexpr double hangingSine = 0.5;

/// Of a new grid's length.
constexpr double gridHeightShare = 0.6;

Anchor anchorAt(const Frame& frame, Id body, const Vec3& point) {
    const BodySample* sample = findById(frame.bodies, body);
    return sample != nullptr ? Anchor{body, sample->pose.toLocal(point)} : Anchor{Id::World, point};
}

Anchor centerAnchorOf(const Frame& frame, Id body) {
    const BodySample* sample = findById(frame.bodies, body);
    return {body, sample != nullptr ? sample->pose.toLocal(sample->centerOfMass) : Vec3::Zero()};
}

} // namespace

ToolInfo InstrumentTool::info() const {
    // In the order of `InstrumentType`.
    const std::array<ToolInfo, 6> all{{
        {"tool-ruler", tr("Ruler"), "",
         tr("Drag from one end to the other. An end snaps to a centre, a corner or a pivot, and "
            "follows its body.")},
        {"tool-protractor", tr("Protractor"), "",
         tr("Drag from the vertex to the end of the arm. The Move tool turns its baseline.")},
        {"tool-light-gate", tr("Light Gate"), "",
         tr("Drag across the path of a body. The gate gives its time and its speed there.")},
        {"tool-grid", tr("Numbered Grid"), "",
         tr("Drag from the origin along the x axis, such as down a slope. Arrows are resolved "
            "along its axes.")},
        {"tool-label", tr("Label"), "",
         tr("Click a body or a place. Give it its text, and a live value, in the inspector.")},
        {"tool-strobe", tr("Strobe"), "", tr("Click a body, to see where it was at equal times.")},
    }};
    ToolInfo own = all.at(static_cast<std::size_t>(type_));
    own.adds = own.servesPupils = true;
    return own;
}

std::optional<SpanEnd> InstrumentTool::endAt(const Frame& frame, const QPointF& pixel) const {
    const auto end = featureAt(frame, view().camera(), pixel);
    return end ? std::optional(heldBy(type_, *frame.scene, *end)) : end;
}

void InstrumentTool::press(const Pointer& pointer) {
    held_ = endAt(*document().run().frame(), pointer.position);
    drag(pointer);
}

void InstrumentTool::hover(const QPointF& position) {
    const auto end = endAt(*document().run().frame(), position);
    view().setSketch(end ? Sketch{.strokes = {guideRing(end->point)}} : Sketch());
}

CreateTool::Draft InstrumentTool::draftOfClick(Instrument instrument, const Frame& frame,
                                               const Pointer& pointer) const {
    if (instrument.is(InstrumentType::Label)) {
        instrument.a =
            held_ ? anchorOf(*held_)
                  : Anchor{Id::World, nearSpotAt(frame, view().camera(), pointer.position).point};
        instrument.text = held_ && held_->id != Id::World ? nameOf(*frame.scene, held_->id)
                                                          : tr("Label").toStdString();
        return {{instrument}, {.instrument = instrument}};
    }
    if (!held_ || !hasMotion(*frame.scene, held_->id)) {
        return {.refusal = tr("Click a body that can move.")};
    }
    instrument.a = findById(frame.bodies, held_->id) != nullptr ? centerAnchorOf(frame, held_->id)
                                                                : anchorOf(*held_);
    return {{instrument}, {.strokes = {guideRing(held_->point)}}};
}

Span InstrumentTool::spanOfDrag(const Frame& frame, const Pointer& pointer) const {
    const Camera& camera = view().camera();
    const double step = snapStep(pointer);
    auto from = held_ && held_->id != Id::World ? carriedAlong(*held_, frame) : held_;
    const auto to = endAt(frame, pointer.position);
    if (type_ == InstrumentType::Grid && !from && !to && !frame.scene->world.planar) {
        // A pixel has no depth, so a grid takes that of the body that it reads.
        if (const auto read = wholeOf(frame, likeliestSubject(document()).value_or(Id::World))) {
            from = looseEnd(frame, camera, read->centerOfMass, pointer.pressedAt, step);
        }
    }
    return spanBetween(frame, camera, from, pointer.pressedAt, to, pointer.position, step);
}

CreateTool::Draft InstrumentTool::draftAt(const Pointer& pointer) const {
    const auto shown = document().run().frame();
    const Frame& frame = *shown;
    const Camera& camera = view().camera();
    Instrument instrument{.name = info().text.section(' ', -1).toLower().toStdString(),
                          .type = type_};
    if (!instrument.hasSecondPoint()) {
        return draftOfClick(std::move(instrument), frame, pointer);
    }

    const Span span = spanOfDrag(frame, pointer);
    if (!pointer.dragged ||
        span.vector().norm() < shortestInstrumentPixels * camera.pixelSizeAt(span.from.point)) {
        return {.refusal = tr("Drag from one point to the other.")};
    }
    instrument.a = anchorOf(span.from);
    instrument.b = anchorOf(span.to);

    const Vec3 facing = facingDirection(frame, camera);
    const Vec3 across = acrossDirection(frame, camera);
    const Vec3 up = facing.cross(across);
    Vec3 reach = span.vector();
    if (instrument.is(InstrumentType::Grid) || instrument.is(InstrumentType::LightGate)) {
        reach = alignedDirection(frame, reach, {span.from.id, span.to.id});
        instrument.b = anchorAt(frame, span.from.id, span.from.point + reach);
    }
    if (instrument.hasPlane()) {
        instrument.normal = facing;
    }
    if (instrument.is(InstrumentType::Protractor)) {
        const bool hangs = reach.normalized().dot(up) < -hangingSine;
        const bool leftward = !hangs && reach.dot(across) < 0;
        instrument.baseline = hangs ? Vec3(-up) : Vec3((leftward ? -1 : 1) * across);
        instrument.normal *= leftward ? -1 : 1; // so that a slope reads positive either way
    } else if (instrument.is(InstrumentType::Grid)) {
        instrument.normal *= reach.dot(across) < 0 ? -1 : 1; // so that y points up
        instrument.extent = tidied(gridHeightShare * reach.norm());
        if (const std::optional<Id> subject = likeliestSubject(document())) {
            instrument.c = centerAnchorOf(frame, *subject);
        }
    }
    return {{instrument}, {.instrument = instrument}};
}

} // namespace polhode::ui
