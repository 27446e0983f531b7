#include "ui/view/legends.h"

#include <QFontMetricsF>
#include <QLocale>
#include <QPainter>

#include <algorithm>
#include <array>

namespace polhode::ui {
namespace {

constexpr double cornerMargin = 10;
constexpr double shortestBarPixels = 22;

} // namespace

QString lengthText(double metres) {
    using NamedLength = std::pair<double, const char*>;
    constexpr std::array<NamedLength, 4> units{{{1e3, "km"}, {1, "m"}, {1e-2, "cm"}, {1e-3, "mm"}}};
    // Three digits are shown, so anything that rounds to one unit is given in it.
    const auto fits = [&](const NamedLength& unit) { return metres >= 0.9995 * unit.first; };
    const auto& [size, symbol] = *std::find_if(units.begin(), units.end() - 1, fits);
    return QLocale().toString(metres / size, 'g', 3) + ' ' + symbol;
}

QImage Legends::blank(const QSizeF& size) const {
    QImage image((size * pixelRatio_).toSize(), QImage::Format_RGBA8888_Premultiplied);
    image.setDevicePixelRatio(pixelRatio_);
    image.fill(Qt::transparent);
    return image;
}

Sprite Legends::axes() const {
    constexpr double arm = 38;
    constexpr double knob = 7;
    constexpr double side = 2 * (arm + knob + 1);
    const std::array<QColor, 3> colors{{{214, 76, 76}, {62, 156, 84}, {58, 122, 216}}};
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return camera_.back()[axis]; });

    QImage image = blank({side, side});
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(side / 2, side / 2);
    QFont font = theme_.font;
    font.setPixelSize(11);
    font.setBold(true);
    painter.setFont(font);
    for (const int axis : order) {
        const QColor& color = colors[static_cast<std::size_t>(axis)];
        const QPointF end = arm * QPointF(camera_.right()[axis], -camera_.up()[axis]);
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
    return {image, {cornerMargin / 2, camera_.viewport().height() - side}};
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
    QPainter painter(&image);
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

std::vector<Sprite> Legends::labels(const std::vector<Label>& labels) const {
    std::vector<Sprite> sprites;
    std::vector<QRectF> taken;
    for (const Label& each : labels) {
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
    const QSizeF size = QFontMetricsF(theme_.font).size(0, label.text) + QSizeF(14, 6);
    QImage image = blank(size);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withOpacity(label.color.isValid() ? label.color : theme_.text, 0.9));
    painter.drawRoundedRect(QRectF({}, size), 5, 5);
    painter.setFont(theme_.font);
    painter.setPen(label.color.isValid() ? QColor(Qt::white)
                                         : blended(theme_.ground, theme_.background, 0.2F));
    painter.drawText(QRectF({}, size), Qt::AlignCenter, label.text);
    painter.end();

    QPointF offset(12, -size.height() - 6);
    if (const Vec2 away(label.away.dot(camera_.right()), -label.away.dot(camera_.up()));
        !away.isZero(0)) {
        const Vec2 side = away / away.cwiseAbs().maxCoeff();
        offset = {side.x() * (size.width() / 2 + 4) - size.width() / 2,
                  side.y() * (size.height() / 2 + 4) - size.height() / 2};
    }
    const QPointF wanted = camera_.toScreen(label.point) + offset;
    const QSizeF room = (camera_.viewport() - size).expandedTo({0, 0});
    return {
        image,
        {std::clamp(wanted.x(), 0.0, room.width()), std::clamp(wanted.y(), 0.0, room.height())}};
}

} // namespace polhode::ui
