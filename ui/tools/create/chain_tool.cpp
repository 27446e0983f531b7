#include "ui/tools/create/chain_tool.h"

#include "physics/scene/things.h"
#include "ui/kit/plot/scale.h"
#include "ui/tools/create/placement.h"

namespace polhode::ui {

namespace {

constexpr std::size_t chainLinks = 12;
/// Of a link's length.
constexpr double linkRadiusShare = 0.15;
constexpr double steelDensity = 7850;
/// Of the span. A straight chain between two fixed points would need an infinite tension.
constexpr double chainSagShare = 0.15;

} // namespace

ToolInfo ChainTool::info() const {
    return {
        "tool-chain", tr("Chain"), "",
        tr("Drag from where a chain hangs to its free end, or to a body. Ctrl snaps, Esc cancels."),
        true};
}

CreateTool::Draft ChainTool::draftFor(const Gesture& gesture) const {
    const Span span = gesture.attached();
    if (!gesture.pointer.dragged || span.vector().isZero()) {
        return {.refusal = tr("Drag from one end to the other.")};
    }
    const bool holds = span.to.id != Id::World;
    const Vec3 sag = (holds ? chainSagShare : 0) * span.vector().norm() *
                     perpendicularPart(-Vec3::UnitZ(), span.vector().normalized());
    const auto pivot = [&](std::size_t index) -> Vec3 {
        const double along = static_cast<double>(index) / chainLinks;
        return span.from.point + along * span.vector() + 4 * along * (1 - along) * sag;
    };
    const double radius = tidied(linkRadiusShare * span.vector().norm() / chainLinks);
    Draft draft{.group = tr("chain")};
    std::vector<Joint> joints;
    for (std::size_t i = 0; i < chainLinks; ++i) {
        const Vec3 link = pivot(i + 1) - pivot(i);
        draft.things.emplace_back(Body{.name = tr("link").toStdString(),
                                       .shape = Capsule{radius, link.norm() - 2 * radius},
                                       .pose = {pivot(i) + link / 2, tiltToward(link)},
                                       .rigidbody = Rigidbody{.density = steelDensity}});
        const auto join = [&](Id other, double end) {
            joints.push_back({.name = tr("pivot").toStdString(),
                              .type = BallJoint{},
                              .a = draftId(i),
                              .b = other,
                              .anchorA = {0, 0, end * link.norm() / 2}});
        };
        join(i == 0 ? span.from.id : draftId(i - 1), -1);
        if (holds && i + 1 == chainLinks) {
            join(span.to.id, 1);
        }
    }
    draft.things.insert(draft.things.end(), joints.begin(), joints.end());
    draft.guides.strokes = {guideRing(span.from.point)};
    return draft;
}

} // namespace polhode::ui
