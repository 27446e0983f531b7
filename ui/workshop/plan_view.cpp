#include "ui/workshop/plan_view.h"

#include "physics/geometry/blade_plan.h"
#include "ui/document/colors.h"
#include "ui/kit/presentation.h"
#include "ui/things/top_model.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/blade_edits.h"
#include "ui/workshop/top_drawing.h"
#include "ui/workshop/wording.h"

#include <QMouseEvent>
#include <QPainter>

namespace polhode::ui {
namespace {

/// The view's radius in the part's, which leaves room to draw a larger blade.
constexpr double planSlack = 1.15;
/// The lines of text under the drawing.
constexpr int planHintLines = 2;
/// A stroke is kept this closely, which leaves out the tremor of a hand.
constexpr double strokeTolerancePixels = 2;
constexpr double weightMarkPixels = 6;

} // namespace

PlanView::PlanView(Bench& bench) : DragDrawing(bench), bench_(bench) {
    setObjectName("plan");
    setAccessibleName(tr("The part from above"));
    setToolTip(tr("The part from above, where a left spin is counter-clockwise.\n"
                  "The quartered circle is its centre of mass."));
    connect(&bench, &Document::sceneChanged, this, [this] {
        refusal_.clear();
        update();
    });
}

void PlanView::showPart(Shelf shelf) {
    shelf_ = shelf;
    refusal_.clear();
    update();
}

const TopPart& PlanView::part() const {
    return partOf(bench_.top(), shelf_);
}

const Bladed* PlanView::blades() const {
    const std::optional<Shape>& shape = part().shape;
    return shape ? std::get_if<Bladed>(&*shape) : nullptr;
}

double PlanView::scale() const {
    const int side = std::min(width(), height() - planHintLines * fontMetrics().lineSpacing());
    return isDragging() ? drag_.scale : side / (2 * planSlack * radiusOf(part()));
}

QPointF PlanView::toPixel(const Vec2& place) const {
    const QPointF center(width(), height() - planHintLines * fontMetrics().lineSpacing());
    return center / 2 + scale() * QPointF(place.x(), -place.y());
}

Vec2 PlanView::toPlace(const QPointF& pixel) const {
    const QPointF offset = (pixel - toPixel(Vec2::Zero())) / scale();
    return {offset.x(), -offset.y()};
}

std::vector<QPointF> PlanView::handlePixels() const {
    std::vector<QPointF> pixels;
    if (const Bladed* shape = blades()) {
        for (const Vec2& point : shape->edge) {
            pixels.push_back(toPixel(placeOnBlade(*shape, point)));
        }
    }
    return pixels;
}

std::optional<std::size_t> PlanView::handleAt(const QPointF& pixel) const {
    const std::vector<QPointF> pixels = handlePixels();
    const auto away = [&](const QPointF& handle) { return QLineF(pixel, handle).length(); };
    const auto nearest = std::ranges::min_element(pixels, {}, away);
    return nearest != pixels.end() && away(*nearest) < grabPixels
               ? std::optional<std::size_t>(nearest - pixels.begin())
               : std::nullopt;
}

void PlanView::reshape(const QString& label, const Bladed& shape) {
    refusal_.clear();
    try {
        bench_.editPart(shelf_, label, [&](TopPart& edited) { edited.shape = shape; });
    } catch (const InputError&) {
        refusal_ = tr("The edge cannot cross itself or the next blade.");
    }
    update();
}

void PlanView::mousePressEvent(QMouseEvent* event) {
    const Bladed* shape = blades();
    if (shape == nullptr || isDragging()) {
        return;
    }
    const std::optional<std::size_t> handle = handleAt(event->position());
    if (event->button() == Qt::LeftButton) {
        drag_ = {*shape, scale(), handle, {toPlace(event->position())}};
        beginDrag();
    } else if (event->button() == Qt::RightButton && handle) {
        reshape(tr("Remove a point"), withPointRemoved(*shape, *handle));
    }
}

void PlanView::mouseMoveEvent(QMouseEvent* event) {
    if (!isDragging()) {
        const Qt::CursorShape idle = blades() != nullptr ? Qt::CrossCursor : Qt::ArrowCursor;
        setCursor(handleAt(event->position()) ? Qt::SizeAllCursor : idle);
        return;
    }
    const Vec2 place = toPlace(event->position());
    if (drag_.handle) {
        const Vec2 held = placeOnBlade(drag_.start, drag_.start.edge[*drag_.handle]);
        reshape(tr("Move a point"),
                withPointMoved(drag_.start, *drag_.handle, held + place - drag_.stroke.front()));
    } else if (drag_.stroke.size() > 1 ||
               (place - drag_.stroke.front()).norm() * drag_.scale > grabPixels) {
        drag_.stroke.push_back(place);
        reshape(tr("Draw a blade"),
                withEdgeDrawn(drag_.start, drag_.stroke, strokeTolerancePixels / drag_.scale));
    }
}

void PlanView::mouseDoubleClickEvent(QMouseEvent* event) {
    const Bladed* shape = blades();
    if (shape != nullptr && event->button() == Qt::LeftButton && !handleAt(event->position())) {
        reshape(tr("Add a point"), withPointAdded(*shape, toPlace(event->position())));
    }
}

void PlanView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    paintPlan(painter, toPixel(Vec2::Zero()), scale(), shelf_, bench_.top(),
              colorOf(bench_.scene(), Bench::topId));
    QString hint = tr("Press Draw Blades to give this part an edge of your own.");
    if (const Bladed* shape = blades()) {
        paintGuides(painter, *shape);
        hint = tr("Draw one blade's edge, and it repeats. Drag a dot to move it.\n"
                  "Double-click to add a dot, and right-click to remove one.");
    }
    paintMasses(painter);
    if (isDragging() && !drag_.handle) {
        QPolygonF stroke;
        for (const Vec2& place : drag_.stroke) {
            stroke << toPixel(place);
        }
        painter.setPen(QPen(palette().text(), 1.5));
        painter.drawPolyline(stroke);
    } else {
        paintHandles(painter, handlePixels());
    }
    painter.setPen(refusal_.isEmpty() ? mutedColor(*this) : errorColor(*this));
    painter.drawText(rect().adjusted(0, 0, 0, -2), Qt::AlignHCenter | Qt::AlignBottom,
                     refusal_.isEmpty() ? hint : refusal_);
}

/// The circles of the tips and of the roots, and the arc that one blade has.
void PlanView::paintGuides(QPainter& painter, const Bladed& shape) const {
    const QPointF center = toPixel(Vec2::Zero());
    painter.setPen(QPen(mutedColor(*this), 1, Qt::DotLine));
    painter.setBrush(Qt::NoBrush);
    for (const double radius : {shape.radius, shape.radius - shape.depth}) {
        painter.drawEllipse(center, scale() * radius, scale() * radius);
    }
    for (const double end : {0, 1}) {
        const Vec2 tip = placeOnBlade(shape, {shape.edge.front().x() + end, 1});
        painter.drawLine(center, toPixel(planSlack * tip));
    }
}

void PlanView::paintMasses(QPainter& painter) const {
    for (const BalanceWeight& weight : part().weights) {
        const QPointF place = toPixel(weight.position().head<2>());
        painter.setPen(QPen(QColor(discColor).darker(200), 1));
        painter.setBrush(QColor(discColor));
        painter.drawEllipse(place, weightMarkPixels, weightMarkPixels);
        painter.setPen(palette().text().color());
        painter.drawText(QRectF(place + QPointF(0, weightMarkPixels), QSizeF()),
                         Qt::AlignHCenter | Qt::AlignTop | Qt::TextDontClip,
                         gramsText(weight.mass));
    }
    const QPointF center = toPixel(Vec2::Zero());
    painter.setPen(QPen(palette().text(), 1));
    for (const QPointF arm : {QPointF(2 * weightMarkPixels, 0), QPointF(0, 2 * weightMarkPixels)}) {
        painter.drawLine(center - arm, center + arm);
    }
    paintMassMark(painter, toPixel(massProperties(part()).center.head<2>()));
}

} // namespace polhode::ui
