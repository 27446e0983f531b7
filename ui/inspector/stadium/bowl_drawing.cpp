#include "ui/inspector/stadium/bowl_drawing.h"

#include "physics/core/error.h"
#include "ui/document/document.h"
#include "ui/inspector/subject.h"
#include "ui/kit/shown_text.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr double drawingMarginPixels = 8;

} // namespace

BowlDrawing::BowlDrawing(Subject& subject) : DragDrawing(subject.document()), subject_(subject) {
    refresh();
}

void BowlDrawing::refresh() {
    const Bowl& now =
        std::get<Bowl>(findById(subject_.document().scene().bodies, subject_.id())->shape);
    if (now != bowl_) {
        bowl_ = now;
        update();
    }
}

QTransform BowlDrawing::viewTransform() const {
    if (isDragging()) {
        return drag_.view;
    }
    const QRectF shown = extent();
    const double scale = std::min((width() - 2 * drawingMarginPixels) / shown.width(),
                                  (height() - 2 * drawingMarginPixels) / shown.height());
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(scale, -scale)
        .translate(-shown.center().x(), -shown.center().y());
}

QPointF BowlDrawing::toPixel(const Vec2& place) const {
    return viewTransform().map(QPointF(place.x(), place.y()));
}

std::vector<QPointF> BowlDrawing::handlePixels() const {
    std::vector<QPointF> pixels;
    for (const Handle& handle : handles()) {
        pixels.push_back(toPixel(handle.place));
    }
    return pixels;
}

QColor BowlDrawing::solidColor() const {
    QColor color = palette().text().color();
    color.setAlphaF(0.14F);
    return color;
}

QString BowlDrawing::millimetres(double length) {
    return tr("%1 mm").arg(length * 1000, 0, 'g', 4);
}

std::optional<BowlDrawing::Handle> BowlDrawing::handleAt(const QPointF& pixel) const {
    std::optional<Handle> found;
    double nearest = grabPixels;
    for (const Handle& handle : handles()) {
        if (const double away = QLineF(pixel, toPixel(handle.place)).length(); away < nearest) {
            nearest = away;
            found = handle;
        }
    }
    return found;
}

void BowlDrawing::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    draw(painter);
    paintHandles(painter, handlePixels());
}

void BowlDrawing::mousePressEvent(QMouseEvent* event) {
    const auto handle = handleAt(event->position());
    if (handle && event->button() == Qt::LeftButton && !isDragging()) {
        drag_ = Drag{*handle, bowl_, event->position(), viewTransform()};
        beginDrag();
    }
}

void BowlDrawing::mouseMoveEvent(QMouseEvent* event) {
    if (!isDragging()) {
        setCursor(handleAt(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
        return;
    }
    const QTransform back = drag_.view.inverted();
    const QPointF shift = back.map(event->position()) - back.map(drag_.pressed);
    Bowl moved = drag_.start;
    drag_.handle.moveTo(moved, drag_.handle.place + Vec2(shift.x(), shift.y()));
    try {
        subject_.edit("shape", drag_.handle.label,
                      [&](Scene& scene) { findById(scene.bodies, subject_.id())->shape = moved; });
    } catch (const InputError& refusal) {
        QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(refusal.what()), this);
    }
}

} // namespace polhode::ui
