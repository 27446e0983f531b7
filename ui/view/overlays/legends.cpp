#include "ui/view/overlays/legends.h"

#include "physics/scene/lesson.h"
#include "ui/view/soft_body/strain.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QLocale>
#include <QPainter>

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

constexpr double cornerMargin = 10;
constexpr double shortestBarPixels = 22;
constexpr double axesPixels = 92;
constexpr double axisKnobPixels = 8;

/// Qt scales a painter to its image's pixel ratio only upwards, and a small export needs both ways.
class SpritePainter : public QPainter {
public:
    explicit SpritePainter(QImage& image) : QPainter(&image) {
        const double shrinking = std::min(1.0, image.devicePixelRatio());
        scale(shrinking, shrinking);
    }
};

QPointF axesCorner(const Camera& camera) {
    return {cornerMargin / 2, camera.viewport().height() - axesPixels};
}

/// From the middle of the axes.
QPointF axisEnd(const Camera& camera, int axis) {
    return (axesPixels / 2 - axisKnobPixels - 1) *
           QPointF(camera.right()[axis], -camera.up()[axis]);
}

} // namespace

QString lengthText(double metres) {
    using NamedLength = std::pair<double, const char*>;
    constexpr std::array<NamedLength, 4> units{{{1e3, "km"}, {1, "m"}, {1e-2, "cm"}, {1e-3, "mm"}}};
    // Three digits are shown, so anything that rounds to one unit is given in it.
    const auto fits = [&](const NamedLength& unit) { return metres >= 0.9995 * unit.first; };
    const auto& [size, symbol] = *std::find_if(units.begin(), units.end() - 1, fits);
    return QLocale().toString(metres / size, 'g', 3) + ' ' + symbol;
}

std::optional<int> axisKnobAt(const Camera& camera, const QPointF& pixel) {
    const QPointF fromMiddle = pixel - axesCorner(camera) - QPointF(axesPixels, axesPixels) / 2;
    std::optional<int> found;
    double nearest = axisKnobPixels + 2;
    for (int axis = 0; axis < 3; ++axis) {
        if (const double miss = QLineF(fromMiddle, axisEnd(camera, axis)).length();
            miss < nearest) {
            nearest = miss;
            found = axis;
        }
    }
    return found;
}

QImage Legends::blank(const QSizeF& size) const {
    QImage image((size * pixelRatio_).toSize().expandedTo({1, 1}),
                 QImage::Format_RGBA8888_Premultiplied);
    image.setDevicePixelRatio(pixelRatio_);
    image.fill(Qt::transparent);
    return image;
}

Sprite Legends::axes() const {
    constexpr double side = axesPixels;
    constexpr double knob = axisKnobPixels;
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return camera_.back()[axis]; });

    QImage image = blank({side, side});
    SpritePainter painter(image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(side / 2, side / 2);
    QFont font = theme_.font;
    font.setPixelSize(11);
    font.setBold(true);
    painter.setFont(font);
    for (const int axis : order) {
        const QColor& color = axisColors[static_cast<std::size_t>(axis)];
        const QPointF end = axisEnd(camera_, axis);
        painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(), end);
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawEllipse(end, knob, knob);
        painter.setPen(Qt::white);
        painter.drawText(QRectF(end.x() - knob, end.y() - knob - 1, 2 * knob, 2 * knob),
                         Qt::AlignCenter, QChar('x' + axis));
    }
    painter.end();
    return {image, axesCorner(camera_)};
}

Sprite Legends::scaleBar(double gridSpacing) const {
    const double pixelSize = camera_.pixelSizeAt(camera_.settings().target);
    const double length = gridSpacing * (gridSpacing / pixelSize < shortestBarPixels ? 10 : 1);
    const double pixels = std::round(length / pixelSize);
    const QString text = lengthText(length);
    const QFontMetricsF metrics(theme_.font);
    const QSizeF size(std::ceil(metrics.horizontalAdvance(text)) + pixels + 12,
                      2 * std::ceil(metrics.height() / 2));

    QImage image = blank(size);
    SpritePainter painter(image);
    painter.setFont(theme_.font);
    painter.setPen(theme_.text);
    painter.drawText(QRectF({}, size), Qt::AlignLeft | Qt::AlignVCenter, text);
    const double left = size.width() - pixels - 2;
    const double middle = size.height() / 2;
    painter.fillRect(QRectF(left, middle - 1, pixels, 2), theme_.text);
    for (const double end : {left, left + pixels}) {
        painter.fillRect(QRectF(end - 1, middle - 4, 2, 8), theme_.text);
    }
    painter.end();
    const QSizeF corner = camera_.viewport() - size;
    return {image, {corner.width() - cornerMargin - 2, corner.height() - cornerMargin}};
}

Sprite Legends::strainKey(double scale) const {
    constexpr double barPixels = 8;
    const QString percent = QLocale().toString(100 * scale, 'g', 4) + '%';
    const QString title = QCoreApplication::translate("Legends", "strain");
    const QFontMetricsF metrics(theme_.font);
    const double line = std::ceil(metrics.height());
    const QSizeF size(std::ceil(metrics.horizontalAdvance(title + percent + percent)) + 70,
                      line + barPixels + 2);

    QImage image = blank(size);
    SpritePainter painter(image);
    painter.setFont(theme_.font);
    painter.setPen(theme_.text);
    const QRectF caption(0, 0, size.width(), line);
    painter.drawText(caption, Qt::AlignLeft, QChar(u'−') + percent);
    painter.drawText(caption, Qt::AlignHCenter, title);
    painter.drawText(caption, Qt::AlignRight, '+' + percent);
    QLinearGradient colors(0, 0, size.width(), 0);
    colors.setStops({{0, strainColor(-1)}, {0.5, strainColor(0)}, {1, strainColor(1)}});
    painter.fillRect(QRectF(0, line + 2, size.width(), barPixels), colors);
    painter.end();
    const QSizeF corner = camera_.viewport() - size;
    return {image, {corner.width() - cornerMargin - 2, corner.height() - 2 * cornerMargin - line}};
}

Sprite Legends::wind(const Scene& scene) const {
    const World& world = scene.world;
    constexpr double arm = 16;
    constexpr double head = 5;
    const QString text =
        (world.airDensity > 0 ? QCoreApplication::translate("Legends", "wind %1 m/s")
                              : QCoreApplication::translate("Legends", "wind %1 m/s, but no air"))
            .arg(isPropertyHidden(scene, Id::World, "wind")
                     ? QString("?")
                     : QLocale().toString(world.wind.norm(), 'g', 3));
    const QSizeF size(2 * arm + 12 + std::ceil(QFontMetricsF(theme_.font).horizontalAdvance(text)),
                      2 * arm + 4);

    QImage image = blank(size);
    SpritePainter painter(image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme_.font);
    painter.setPen(theme_.text);
    painter.drawText(QRectF({}, size), Qt::AlignRight | Qt::AlignVCenter, text);
    const Vec3 way = world.wind.normalized();
    const Vec2 seen(way.dot(camera_.right()), -way.dot(camera_.up()));
    const double reach = arm * seen.norm();
    painter.translate(arm + 2, arm + 2);
    painter.setPen(QPen(QColor(0x2f8fc4), 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    if (reach > head) {
        painter.rotate(std::atan2(seen.y(), seen.x()) * 180 / pi);
        painter.drawLine(QPointF(-reach, 0), QPointF(reach, 0));
        painter.drawPolyline(QPolygonF({{reach - head, -head}, {reach, 0}, {reach - head, head}}));
    } else if (way.dot(camera_.back()) > 0) {
        painter.drawEllipse(QPointF(), 2 * head, 2 * head);
        painter.drawEllipse(QPointF(), 1, 1); // the arrow's tip, end on
    } else {
        painter.drawEllipse(QPointF(), 2 * head, 2 * head);
        painter.drawLine(QPointF(-head, -head), QPointF(head, head));
        painter.drawLine(QPointF(-head, head), QPointF(head, -head));
    }
    painter.end();
    return {image, {cornerMargin, camera_.viewport().height() - axesPixels - size.height()}};
}

std::vector<Sprite> Legends::labels(const std::vector<Label>& labels) const {
    std::vector<Sprite> sprites;
    std::vector<QRectF> taken;
    std::vector<QRectF> numbers;
    for (const Label& each : labels) {
        if (camera_.depthOf(each.point) <= camera_.nearDepth()) {
            continue;
        }
        if (each.plain) {
            // One that would be cut off, or cover its neighbour, is left out.
            const QRectF own = boxOf(each, camera_, theme_.font);
            if (QRectF({}, camera_.viewport()).contains(own) &&
                std::ranges::none_of(numbers,
                                     [&](const QRectF& other) { return other.intersects(own); })) {
                numbers.push_back(own);
                sprites.insert(sprites.begin(), label(each));
            }
            continue;
        }
        Sprite sprite = label(each);
        QRectF box(sprite.topLeft, QSizeF(sprite.image.size()) / pixelRatio_);
        const auto covered = [&](const QRectF& other) { return other.intersects(box); };
        for (auto other = std::ranges::find_if(taken, covered); other != taken.end();
             other = std::ranges::find_if(taken, covered)) {
            box.moveTop(other->bottom() + 2);
        }
        sprite.topLeft = box.topLeft();
        taken.push_back(box);
        sprites.push_back(std::move(sprite));
    }
    return sprites;
}

Sprite Legends::label(const Label& label) const {
    const QRectF box = boxOf(label, camera_, theme_.font);
    QImage image = blank(box.size());
    SpritePainter painter(image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme_.text);
    if (!label.plain) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(withOpacity(label.color.isValid() ? label.color : theme_.text, 0.9));
        painter.drawRoundedRect(QRectF({}, box.size()), 5, 5);
        painter.setPen(label.color.isValid() ? QColor(Qt::white)
                                             : blended(theme_.ground, theme_.background, 0.2F));
    }
    painter.setFont(theme_.font);
    painter.drawText(QRectF({}, box.size()), Qt::AlignCenter, label.text);
    painter.end();
    return {image, box.topLeft()};
}

QRectF boxOf(const Label& label, const Camera& camera, const QFont& font) {
    const QSizeF padding = label.plain ? QSizeF(2, 0) : QSizeF(14, 6);
    const QSizeF size =
        (QFontMetricsF(font).size(0, label.text) + padding).boundedTo(camera.viewport());
    QPointF offset(12, -size.height() - 6);
    if (const Vec2 away(label.away.dot(camera.right()), -label.away.dot(camera.up()));
        !away.isZero(0)) {
        const Vec2 side = away / away.cwiseAbs().maxCoeff();
        offset = {side.x() * (size.width() / 2 + 4) - size.width() / 2,
                  side.y() * (size.height() / 2 + 4) - size.height() / 2};
    }
    const QPointF wanted = camera.toScreen(label.point) + offset;
    if (label.plain) { // a number of a scale is true only where it stands
        return {wanted, size};
    }
    const QSizeF room = camera.viewport() - size;
    return {{std::clamp(wanted.x(), 0.0, room.width()), std::clamp(wanted.y(), 0.0, room.height())},
            size};
}

} // namespace polhode::ui
