#include "ui/inspector/stadium/bowl_section.h"

#include "physics/geometry/bowl_surface.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"

#include <QPainter>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int sectionHeightPixels = 104;
constexpr int sectionSamples = 48;
/// The drawing's extent in radii, which leaves room to drag the rim outward.
constexpr double sectionSlack = 1.08;

/// Dragged lengths come in round steps, of about a hundredth of the radius or less.
double draggingStep(const Bowl& bowl) {
    return std::pow(10.0, std::floor(std::log10(BowlSurface(bowl).radius())) - 2);
}

double inSteps(double length, double step) {
    return std::max(0.0, std::round(length / step) * step);
}

void moveRim(Bowl& bowl, const Vec2& place) {
    const double step = draggingStep(bowl);
    bowl.radius = std::max(step, inSteps(place.x(), step));
    bowl.depth = inSteps(place.y(), step);
    if (bowl.profile == BowlProfile::Spherical) {
        bowl.depth = std::min(bowl.depth, bowl.radius);
    }
}

/// It stays between its neighbours, and one on the axis stays there.
void moveProfilePoint(Bowl& bowl, std::size_t index, const Vec2& place) {
    const double step = draggingStep(bowl);
    std::vector<Vec2>& points = bowl.points;
    const double r = inSteps(place.x(), step);
    const double low = (index > 0 ? points[index - 1].x() : 0) + step;
    const double high = index + 1 < points.size() ? points[index + 1].x() - step : infinity;
    if (points[index].x() > 0 && low <= high) {
        points[index].x() = std::clamp(r, low, high);
    }
    points[index].y() = inSteps(place.y(), step);
}

void moveWallTop(Bowl& bowl, const Vec2& place) {
    bowl.wall = inSteps(place.y() - BowlSurface(bowl).rimHeight(), draggingStep(bowl));
}

} // namespace

BowlSection::BowlSection(Subject& subject) : BowlDrawing(subject) {
    setObjectName("stadium section");
    setAccessibleName(tr("Section of the stadium"));
    setToolTip(plainToolTip(tr("A cut through the middle, to scale. Drag the dots on the right for "
                               "the profile, and the one on the left for the wall.")));
    setFixedHeight(sectionHeightPixels);
}

std::vector<BowlDrawing::Handle> BowlSection::handles() const {
    std::vector<Handle> all;
    const BowlSurface surface(bowl());
    if (bowl().profile != BowlProfile::Drawn) {
        all.push_back({{surface.radius(), surface.rimHeight()}, tr("Move the rim"), moveRim});
    }
    for (std::size_t i = 0; i < bowl().points.size(); ++i) {
        all.push_back({bowl().points[i], tr("Change profile"),
                       [i](Bowl& edited, const Vec2& to) { moveProfilePoint(edited, i, to); }});
    }
    all.push_back(
        {{-surface.radius(), surface.rimHeight() + bowl().wall}, tr("Change wall"), moveWallTop});
    return all;
}

QRectF BowlSection::extent() const {
    const BowlSurface surface(bowl());
    const double half = sectionSlack * surface.radius();
    const double high = std::max(surface.topHeight(), surface.rimHeight() + bowl().wall);
    return {-half, 0, 2 * half, std::max(high, half / 2)};
}

void BowlSection::draw(QPainter& painter) const {
    const BowlSurface surface(bowl());
    const double radius = surface.radius();
    const double wallTop = surface.rimHeight() + bowl().wall;
    QPolygonF floor;
    for (int i = -sectionSamples; i <= sectionSamples; ++i) {
        const double x = radius * i / sectionSamples;
        floor << toPixel({x, surface.height(std::abs(x))});
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(solidColor());
    painter.drawPolygon(QPolygonF(floor) << toPixel({radius, 0}) << toPixel({-radius, 0}));
    floor.prepend(toPixel({-radius, wallTop}));
    floor.append(toPixel({radius, wallTop}));
    painter.setPen(QPen(palette().text(), 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(floor);
    painter.setPen(mutedColor(*this));
    painter.drawText(
        rect().adjusted(0, 4, 0, 0), Qt::AlignHCenter | Qt::AlignTop,
        tr("%1 deep\nwall %2")
            .arg(millimetres(surface.rimHeight() - surface.height(0)), millimetres(bowl().wall)));
}

} // namespace polhode::ui
