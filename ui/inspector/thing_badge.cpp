#include "ui/inspector/thing_badge.h"

#include "physics/core/overloaded.h"
#include "physics/scene/stand_in.h"
#include "ui/document/colors.h"
#include "ui/document/icons.h"

#include <QGuiApplication>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

namespace polhode::ui {
namespace {

/// Silhouettes are drawn in a square of this side.
constexpr int badgeSide = 16;

QPainterPath polygonPath(const QPolygonF& corners) {
    QPainterPath path;
    path.addPolygon(corners);
    path.closeSubpath();
    return path;
}

QPainterPath shapeSilhouette(const Shape& shape) {
    QPainterPath path;
    std::visit(
        Overloaded{
            [&](const Sphere&) { path.addEllipse(2, 2, 12, 12); },
            [&](const Ellipsoid&) { path.addEllipse(1, 4, 14, 8); },
            [&](const Box&) { path.addRoundedRect(2.5, 2.5, 11, 11, 1, 1); },
            [&](const Cylinder&) { path.addRoundedRect(3, 1.5, 10, 13, 5, 2); },
            [&](const Capsule&) { path.addRoundedRect(4, 1, 8, 14, 4, 4); },
            [&](const Cone&) { path = polygonPath({{8, 2}, {14, 14}, {2, 14}}); },
            [&](const Plane&) { path = polygonPath({{4, 6}, {16, 6}, {12, 12}, {0, 12}}); },
            [&](const Segment&) { path = polygonPath({{1, 12}, {14, 2}, {15, 4}, {2, 14}}); },
            [&](const Prism&) { path = polygonPath({{1, 3}, {15, 13}, {1, 13}}); },
            [&](const Lathe&) {
                path = polygonPath(
                    {{5, 1}, {11, 1}, {9, 5}, {14, 10}, {11, 15}, {5, 15}, {2, 10}, {7, 5}});
            },
            [&](const Compound&) {
                path.addRect(2, 2, 12, 4);
                path.addRect(6, 7, 4, 8);
            },
            [&](const Bowl&) {
                path.moveTo(1, 5);
                path.cubicTo(2, 16, 14, 16, 15, 5);
                path.quadTo(8, 9, 1, 5);
            },
            [&](const auto&) { path = polygonPath({{8, 1}, {15, 6}, {12, 14}, {4, 14}, {1, 6}}); },
        },
        shape);
    return path;
}

/// As a textbook would draw it, in lines.
QPainterPath jointLines(JointType type) {
    QPainterPath lines;
    switch (type) {
    case JointType::Rod:
        lines.addEllipse(2, 10, 4, 4);
        lines.addEllipse(10, 2, 4, 4);
        lines.addPolygon(QPolygonF{{5.5, 10.5}, {10.5, 5.5}});
        break;
    case JointType::Rope:
        lines.addEllipse(1, 3, 2, 2);
        lines.addEllipse(13, 3, 2, 2);
        lines.moveTo(2, 5);
        lines.quadTo(8, 21, 14, 5);
        break;
    case JointType::Pulley:
        lines.addEllipse(4, 1, 8, 8);
        lines.addPolygon(QPolygonF{{4, 5}, {4, 15}});
        lines.addPolygon(QPolygonF{{12, 5}, {12, 12}});
        break;
    case JointType::Spring:
        lines.addPolygon(
            QPolygonF{{0, 8}, {2, 8}, {3.5, 3}, {6.5, 13}, {9.5, 3}, {12.5, 13}, {14, 8}, {16, 8}});
        break;
    case JointType::Ball:
        lines.addEllipse(5, 5, 6, 6);
        lines.addPolygon(QPolygonF{{8, 5}, {8, 0}});
        lines.moveTo(2.5, 8);
        lines.arcTo(2.5, 2.5, 11, 11, 180, 180);
        break;
    case JointType::Weld:
        lines.addRect(4, 4, 8, 8);
        lines.addPolygon(QPolygonF{{4, 4}, {12, 12}});
        lines.addPolygon(QPolygonF{{12, 4}, {4, 12}});
        break;
    case JointType::Hinge:
        lines.addEllipse(2, 9, 5, 5);
        lines.addPolygon(QPolygonF{{7, 11.5}, {15, 11.5}});
        lines.addPolygon(QPolygonF{{5.5, 9}, {10, 1}});
        break;
    case JointType::Slider:
        lines.addRect(5, 5, 6, 6);
        lines.addPolygon(QPolygonF{{0, 8}, {5, 8}});
        lines.addPolygon(QPolygonF{{11, 8}, {16, 8}});
        break;
    }
    return lines;
}

/// A waving sheet, a spoked wheel, or a block of cells.
QPainterPath softSilhouette(const SoftForm& form) {
    QPainterPath lines;
    if (std::holds_alternative<Cloth>(form)) {
        lines.moveTo(1, 4);
        lines.cubicTo(6, -1, 10, 7, 15, 2);
        lines.lineTo(15, 12);
        lines.cubicTo(10, 17, 6, 9, 1, 14);
        return lines;
    }
    if (std::holds_alternative<SoftRing>(form)) {
        lines.addEllipse(2, 2, 12, 12);
        lines.addPolygon(QPolygonF{{8, 2}, {8, 14}});
        lines.addPolygon(QPolygonF{{2.8, 5}, {13.2, 11}});
        lines.addPolygon(QPolygonF{{2.8, 11}, {13.2, 5}});
    } else {
        for (const double at : {2, 6, 10, 14}) {
            lines.addPolygon(QPolygonF{{at, 2}, {at, 14}});
            lines.addPolygon(QPolygonF{{2, at}, {14, at}});
        }
    }
    return QPainterPathStroker(QPen(Qt::black, 1.4)).createStroke(lines);
}

QPainterPath silhouetteOf(const Scene& scene, Id id) {
    if (const Body* body = findById(scene.bodies, id)) {
        return shapeSilhouette(body->shape);
    }
    if (const SoftBody* soft = findById(scene.softBodies, id)) {
        return softSilhouette(soft->form);
    }
    if (findById(scene.tops, id) != nullptr) {
        return polygonPath(
            {{7, 1}, {9, 1}, {9, 4}, {15, 5}, {15, 8}, {8, 15}, {1, 8}, {1, 5}, {7, 4}});
    }
    if (findById(scene.forces, id) != nullptr) {
        return polygonPath({{1, 7}, {9, 7}, {9, 3}, {15, 8}, {9, 13}, {9, 9}, {1, 9}});
    }
    if (id == Id::Match) { // a cup
        return polygonPath({{2, 2},
                            {14, 2},
                            {12, 8},
                            {9, 10},
                            {9, 12},
                            {12, 14},
                            {4, 14},
                            {7, 12},
                            {7, 10},
                            {4, 8}});
    }
    QPainterPath lines;
    if (const Joint* joint = findById(scene.joints, id)) {
        lines = jointLines(joint->type);
    } else {
        lines.addEllipse(2, 2, 12, 12);
        lines.addEllipse(QRectF(5.5, 2, 5, 12));
        lines.moveTo(2, 8);
        lines.lineTo(14, 8);
    }
    return QPainterPathStroker(QPen(Qt::black, 1.2)).createStroke(lines);
}

} // namespace

QIcon badgeOf(const Scene& scene, Id id) {
    if (const Body* body = findById(scene.bodies, id);
        body != nullptr && standInOf(*body) != nullptr) {
        return icon("warning");
    }
    constexpr int oversampling = 2;
    const bool coloured = findById(scene.bodies, id) != nullptr ||
                          findById(scene.tops, id) != nullptr ||
                          findById(scene.softBodies, id) != nullptr;
    QPixmap picture(badgeSide * oversampling, badgeSide * oversampling);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(oversampling, oversampling);
    painter.fillPath(silhouetteOf(scene, id), coloured ? colorOf(scene, id) : QColor(Qt::gray));
    painter.end();
    QIcon badge(picture);
    painter.begin(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(picture.rect(), QGuiApplication::palette().highlightedText());
    painter.end();
    badge.addPixmap(picture, QIcon::Selected);
    return badge;
}

QString kindOf(const Scene& scene, Id id) {
    if (const Body* body = findById(scene.bodies, id)) {
        return body->rigidbody ? QCoreApplication::translate("Thing", "Body")
                               : QCoreApplication::translate("Thing", "Scenery");
    }
    if (findById(scene.tops, id) != nullptr) {
        return QCoreApplication::translate("Thing", "Top");
    }
    if (findById(scene.softBodies, id) != nullptr) {
        return QCoreApplication::translate("Thing", "Soft body");
    }
    if (findById(scene.joints, id) != nullptr) {
        return QCoreApplication::translate("Thing", "Joint");
    }
    if (id == Id::Match) {
        return QCoreApplication::translate("Thing", "Match");
    }
    return id == Id::World ? QCoreApplication::translate("Thing", "World")
                           : QCoreApplication::translate("Thing", "Force");
}

} // namespace polhode::ui
