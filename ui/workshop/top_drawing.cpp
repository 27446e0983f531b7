#include "ui/workshop/top_drawing.h"

#include "physics/geometry/blade_plan.h"
#include "physics/shapes/shapes.h"
#include "ui/drawing/theme.h"
#include "ui/things/shapes/shapes.h"
#include "ui/things/top_model.h"

#include <QPainter>

#include <utility>

namespace polhode::ui {
namespace {

/// What a thumbnail spans, unless the part is larger (m).
constexpr double thumbnailSpan = 0.053;
constexpr double driverThumbnailSpan = 0.017;
constexpr int pointsOnTipArc = 12;
constexpr int pointsOnBlade = 32;
constexpr int raysAcrossShape = 180;
constexpr int raysRoundShape = 360;
constexpr double massMarkRadius = 7;

/// The right half of a solid's section, from the axis round to the axis.
QPolygonF halfSection(const Solid& solid) {
    QPolygonF half;
    const auto add = [&](const Vec2& point) {
        half << QPointF(point.x() * solid.scale.x(),
                        point.y() * solid.scale.z() + solid.pose.position.z());
    };
    for (const ProfileEdge& edge : std::get<Profile>(solid.figure->form())) {
        add(edge.from);
        if (edge.ballCenter) {
            const Vec2 center(0, *edge.ballCenter);
            const auto angleOf = [&](const Vec2& p) {
                return std::atan2(p.x(), center.y() - p.y());
            };
            for (int i = 1; i < pointsOnTipArc; ++i) {
                const double angle =
                    std::lerp(angleOf(edge.from), angleOf(edge.to), i / double{pointsOnTipArc});
                add(center + edge.ballRadius() * Vec2(std::sin(angle), -std::cos(angle)));
            }
        }
        add(edge.to);
    }
    return half;
}

void fillOutlined(QPainter& painter, const QPainterPath& path, const QColor& color) {
    const QRectF bounds = path.boundingRect();
    QLinearGradient sheen(bounds.topLeft(), bounds.topRight());
    sheen.setStops({{0, color}, {0.3, blended(color, Qt::white, 0.25F)}, {1, color.darker(112)}});
    painter.setPen(QPen(color.darker(165), 1));
    painter.setBrush(sheen);
    painter.drawPath(path);
}

QPainterPath circlePath(const QPointF& center, double radius) {
    QPainterPath path;
    path.addEllipse(center, radius, radius);
    return path;
}

void paintLayerPlan(QPainter& painter, const QPointF& center, double radius, const Layer& layer,
                    const QColor& color) {
    const int points = std::max(layer.blades, 2) * pointsOnBlade;
    QPolygonF rim;
    for (int i = 0; i <= points; ++i) {
        const double azimuth = 2 * pi * i / points;
        rim << center + radius * rimRadiusAt(layer, azimuth) *
                            QPointF(std::cos(azimuth), -std::sin(azimuth));
    }
    QPainterPath path;
    path.addPolygon(rim);
    fillOutlined(painter, path, color);
    fillOutlined(painter, circlePath(center, 0.38 * radius), color.darker(220));
    fillOutlined(painter, circlePath(center, 0.26 * radius), blended(color, Qt::white, 0.6F));
}

/// With the hole of a ring that has its inertia: I = m (R^2 + r^2) / 2.
void paintDiscPlan(QPainter& painter, const QPointF& center, double radius, const TopPart& disc) {
    const double uniform = bareMassProperties(disc).mass * square(disc.radius) / 2;
    const double hole = std::sqrt(std::max(0.0, disc.inertia.value_or(uniform) / uniform - 1));
    QPainterPath ring = circlePath(center, radius);
    ring.addPath(circlePath(center, std::clamp(hole, 0.18, 0.85) * radius));
    fillOutlined(painter, ring, QColor(discColor));
}

/// A shaped part as upright rays meet it in the plane y = 0, from above and from below.
QPainterPath shapedSection(const StackedPart& stacked) {
    const TopPart& part = *stacked.part;
    const Pose pose = shapePose(part, stacked.base);
    const double radius = radiusOf(part);
    const double low = stacked.base - radius;
    const double high = stacked.base + heightOf(part) + radius;
    QPainterPath path;
    QPolygonF piece;
    for (int i = 0; i <= raysAcrossShape; ++i) {
        const double x = radius * (2 * (i + 0.5) / raysAcrossShape - 1);
        const auto above = castRay({{x, 0, high}, -Vec3::UnitZ()}, *part.shape, pose);
        const auto below = castRay({{x, 0, low}, Vec3::UnitZ()}, *part.shape, pose);
        if (above && below) {
            piece.append({x, high - above->distance});
            piece.prepend({x, low + below->distance});
        } else if (!piece.empty()) {
            path.addPolygon(std::exchange(piece, {}));
            path.closeSubpath();
        }
    }
    return path;
}

void addRing(const Polygon& ring, QPainterPath& path) {
    QPolygonF corners;
    for (const Vec2& corner : ring) {
        corners << QPointF(corner.x(), corner.y());
    }
    path.addPolygon(corners);
    path.closeSubpath();
}

/// The rim of any shape but a bladed one is the farthest that level rays at a few heights find it
/// from the axis, and its hole is the nearest.
QPainterPath shapedPlan(const TopPart& part) {
    QPainterPath path;
    if (const auto* blades = std::get_if<Bladed>(&*part.shape)) {
        addRing(planOf(*blades)->rim, path);
        addRing(planOf(*blades)->bore, path);
        return path;
    }
    const Pose pose = shapePose(part, 0);
    const double radius = radiusOf(part);
    const double height = heightOf(part);
    const bool hasHole = !castRay({2 * height * Vec3::UnitZ(), -Vec3::UnitZ()}, *part.shape, pose);
    Polygon rim;
    Polygon hole;
    for (int i = 0; i < raysRoundShape; ++i) {
        const double azimuth = 2 * pi * i / raysRoundShape;
        const Vec3 outward(std::cos(azimuth), std::sin(azimuth), 0);
        double outer = 0;
        double inner = infinity;
        for (const double level : {0.05, 0.5, 0.95}) {
            const Vec3 middle = level * height * Vec3::UnitZ();
            if (const auto hit =
                    castRay({middle + 2 * radius * outward, -outward}, *part.shape, pose)) {
                outer = std::max(outer, 2 * radius - hit->distance);
            }
            if (const auto hit =
                    hasHole ? castRay({middle, outward}, *part.shape, pose) : std::nullopt) {
                inner = std::min(inner, hit->distance);
            }
        }
        rim.emplace_back(outer * outward.head<2>());
        if (hasHole) {
            hole.emplace_back(std::min(inner, outer) * outward.head<2>());
        }
    }
    addRing(rim, path);
    addRing(hole, path);
    return path;
}

} // namespace

std::vector<SectionPiece> sectionPieces(const Top& top, const QColor& color) {
    FigureLibrary figures;
    std::vector<SectionPiece> pieces;
    Top plain = top;
    for (TopPart* part : {&plain.layer.part, &plain.disc.part}) {
        part->height = heightOf(*part);
        part->shape.reset();
        part->weights.clear();
    }
    const std::array stack = stackOf(top);
    for (const Solid& solid : solidsOf(plain, color, figures)) {
        QPolygonF outline = halfSection(solid);
        for (qsizetype i = outline.size() - 1; i >= 0; --i) {
            outline << QPointF(-outline[i].x(), outline[i].y());
        }
        QPainterPath path;
        path.addPolygon(outline);
        const Shelf shelf = partShelves.at(std::min(pieces.size(), partShelves.size() - 1));
        const StackedPart& stacked =
            *std::ranges::find(stack, &partOf(top, shelf), &StackedPart::part);
        pieces.push_back({stacked.part->shape ? shapedSection(stacked) : path, solid.color, shelf});
    }
    return pieces;
}

void paintPieces(QPainter& painter, const std::vector<SectionPiece>& pieces,
                 const QTransform& toScreen) {
    for (const SectionPiece& piece : pieces) {
        fillOutlined(painter, toScreen.map(piece.outline), piece.color);
    }
}

void paintMassMark(QPainter& painter, const QPointF& center) {
    constexpr int quarter = 90 * 16;
    const QRectF box(center - QPointF(massMarkRadius, massMarkRadius),
                     QSizeF(2 * massMarkRadius, 2 * massMarkRadius));
    painter.setPen(QPen(Qt::black, 1.2));
    painter.setBrush(Qt::white);
    painter.drawEllipse(box);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    painter.drawPie(box, 0, quarter);
    painter.drawPie(box, 2 * quarter, quarter);
}

void paintPlan(QPainter& painter, const QPointF& center, double scale, Shelf shelf, const Top& top,
               const QColor& color) {
    const TopPart& part = partOf(top, shelf);
    if (part.shape) {
        const QTransform toScreen(scale, 0, 0, -scale, center.x(), center.y());
        fillOutlined(painter, toScreen.map(shapedPlan(part)),
                     shelf == Shelf::Layers ? color : QColor(discColor));
    } else if (shelf == Shelf::Layers) {
        paintLayerPlan(painter, center, scale * part.radius, top.layer, color);
    } else {
        paintDiscPlan(painter, center, scale * part.radius, part);
    }
}

void paintThumbnail(QPainter& painter, const QRectF& box, Shelf shelf, const Top& top,
                    const QColor& color) {
    if (shelf == Shelf::Layers || shelf == Shelf::Discs) {
        const double span = std::max(thumbnailSpan, 2 * radiusOf(partOf(top, shelf)));
        paintPlan(painter, box.center(), box.width() / span, shelf, top, color);
        return;
    }
    std::vector<SectionPiece> pieces = sectionPieces(top, color);
    std::erase_if(pieces, [&](const SectionPiece& piece) {
        return shelf == Shelf::Drivers && piece.shelf != shelf;
    });
    QRectF bounds;
    for (const SectionPiece& piece : pieces) {
        bounds |= piece.outline.boundingRect();
    }
    const double usual = shelf == Shelf::Drivers ? driverThumbnailSpan : thumbnailSpan;
    const double scale = box.width() / std::max({usual, bounds.width(), bounds.height()});
    paintPieces(
        painter, pieces,
        {scale, 0, 0, -scale, box.center().x(), box.center().y() + scale * bounds.center().y()});
}

} // namespace polhode::ui
