#include "ui/workshop/section_view.h"

#include "ui/document/colors.h"
#include "ui/kit/presentation.h"
#include "ui/workshop/bench.h"
#include "ui/workshop/top_drawing.h"
#include "ui/workshop/wording.h"

#include <QPainter>

namespace polhode::ui {
namespace {

/// Room for the dimension lines and their text.
constexpr QMarginsF sectionMargins(34, 34, 34, 12);
constexpr double dimensionGap = 10;
constexpr double dimensionTick = 3;

/// A line with a tick at each end, and its text on its left as seen from `from`.
void paintDimension(QPainter& painter, const QPointF& from, const QPointF& to, double length) {
    const QLineF line(from, to);
    const double half = line.length() / 2;
    painter.save();
    painter.translate(line.center());
    painter.rotate(-line.angle());
    painter.drawLine(QLineF(-half, 0, half, 0));
    for (const double end : {-half, half}) {
        painter.drawLine(QLineF(end, -dimensionTick, end, dimensionTick));
    }
    painter.drawText(QRectF(0, -2, 0, 0), Qt::AlignHCenter | Qt::AlignBottom | Qt::TextDontClip,
                     millimetresText(length));
    painter.restore();
}

} // namespace

SectionView::SectionView(const Bench& bench) : bench_(bench) {
    setObjectName("section");
    setAccessibleName(tr("Side section"));
    setToolTip(tr("The top cut along its axis. The quartered circle is its centre of mass."));
    setMinimumSize(180, 170);
    connect(&bench, &Document::sceneChanged, this, qOverload<>(&QWidget::update));
}

QTransform SectionView::toScreen() const {
    const Top& top = bench_.top();
    const QRectF room = QRectF(rect()).marginsRemoved(sectionMargins);
    const double scale =
        std::min(room.width() / (2 * radiusOf(top)), room.height() / heightOf(top));
    return {scale, 0, 0, -scale, room.center().x(), room.center().y() + scale * heightOf(top) / 2};
}

QPointF SectionView::markPlace() const {
    const Vec3 center = massProperties(bench_.top()).center;
    return toScreen().map(QPointF(center.x(), center.z()));
}

void SectionView::paintEvent(QPaintEvent* /*event*/) {
    const Top& top = bench_.top();
    const double radius = radiusOf(top);
    const QRectF box = toScreen().mapRect(QRectF(-radius, 0, 2 * radius, heightOf(top)));
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintPieces(painter, sectionPieces(top, colorOf(bench_.scene(), top.id)), toScreen());

    const QPointF mark = markPlace();
    const QRectF outer = box.adjusted(-dimensionGap, -dimensionGap, dimensionGap, 0);
    painter.setPen(QPen(mutedColor(*this), 1, Qt::DotLine));
    painter.drawLine(mark, QPointF(outer.right(), mark.y()));
    painter.drawLine(outer.bottomLeft(), outer.bottomRight());
    painter.setPen(QPen(mutedColor(*this), 1));
    paintDimension(painter, {box.left(), outer.top()}, {box.right(), outer.top()}, 2 * radius);
    paintDimension(painter, outer.bottomLeft(), {outer.left(), box.top()}, heightOf(top));
    paintDimension(painter, {outer.right(), mark.y()}, outer.bottomRight(),
                   massProperties(top).center.z());
    paintMassMark(painter, mark);
}

} // namespace polhode::ui
