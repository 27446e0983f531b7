#include "ui/inspector/stadium/bowl_plan.h"

#include "physics/geometry/bowl_surface.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QPainter>

namespace polhode::ui {
namespace {

constexpr int planHeightPixels = 150;
constexpr int planDegreesInTurn = 360;
constexpr double planDegree = 2 * pi / planDegreesInTurn;
/// In radii: an exit's middle handle lies outside the rim, clear of its ends, and its number
/// inside.
constexpr double exitHandleRadii = 1.16;
constexpr double exitNumberRadii = 0.76;

Vec2 towards(double azimuth) {
    return {std::cos(azimuth), std::sin(azimuth)};
}

double inWholeDegrees(double angle) {
    return std::round(angle / planDegree) * planDegree;
}

void carryExit(BowlExit& exit, const Vec2& place) {
    exit.azimuth = inWholeDegrees(std::atan2(place.y(), place.x()));
}

void widenExit(BowlExit& exit, const Vec2& place) {
    const double half = std::remainder(std::atan2(place.y(), place.x()) - exit.azimuth, 2 * pi);
    exit.width = std::clamp(inWholeDegrees(2 * std::abs(half)), planDegree, 2 * pi);
}

} // namespace

BowlPlan::BowlPlan(Subject& subject) : BowlDrawing(subject) {
    setObjectName("stadium plan");
    setAccessibleName(tr("Plan of the stadium"));
    setToolTip(plainToolTip(tr("From above, with +x to the right. Drag an exit's outer dot to move "
                               "it, or either end to widen it.")));
    setFixedHeight(planHeightPixels);
}

// The plan is drawn in radii, since nothing in it depends on the size.
std::vector<BowlDrawing::Handle> BowlPlan::handles() const {
    std::vector<Handle> all;
    for (std::size_t i = 0; i < bowl().exits.size(); ++i) {
        const BowlExit& exit = bowl().exits[i];
        all.push_back({exitHandleRadii * towards(exit.azimuth), tr("Move exit"),
                       [i](Bowl& edited, const Vec2& to) { carryExit(edited.exits[i], to); }});
        for (const double side : {-0.5, 0.5}) {
            all.push_back({towards(exit.azimuth + side * exit.width), tr("Change exit's width"),
                           [i](Bowl& edited, const Vec2& to) { widenExit(edited.exits[i], to); }});
        }
    }
    return all;
}

QRectF BowlPlan::extent() const {
    return {-exitHandleRadii, -exitHandleRadii, 2 * exitHandleRadii, 2 * exitHandleRadii};
}

void BowlPlan::draw(QPainter& painter) const {
    painter.setPen(QPen(mutedColor(*this), 1, Qt::DotLine));
    painter.setBrush(solidColor());
    painter.drawEllipse(QRectF(toPixel({-1, 1}), toPixel({1, -1})));
    painter.setPen(QPen(palette().text(), 3, Qt::SolidLine, Qt::RoundCap));
    for (int i = 0; i < planDegreesInTurn; ++i) {
        if (hasWallAt(bowl(), (i + 0.5) * planDegree)) {
            painter.drawLine(toPixel(towards(i * planDegree)),
                             toPixel(towards((i + 1) * planDegree)));
        }
    }
    painter.setPen(mutedColor(*this));
    const auto write = [&](const Vec2& place, const QString& text) {
        painter.drawText(QRectF(toPixel(place), QSizeF()), Qt::AlignCenter | Qt::TextDontClip,
                         text);
    };
    for (std::size_t i = 0; i < bowl().exits.size(); ++i) {
        write(exitNumberRadii * towards(bowl().exits[i].azimuth), QString::number(i + 1));
    }
    if (bowl().wall <= 0 || bowl().exits.empty()) {
        write(Vec2::Zero(), bowl().wall <= 0 ? tr("no wall") : tr("no exits"));
    }
}

} // namespace polhode::ui
