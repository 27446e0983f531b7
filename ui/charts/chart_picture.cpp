#include "ui/charts/chart_picture.h"

#include "ui/charts/chart.h"
#include "ui/charts/instrument/annotations.h"
#include "ui/document/document.h"
#include "ui/document/run.h"

#include <QApplication>
#include <QPainter>

namespace polhode::ui {

ChartPicture::ChartPicture(const Chart& chart, const QSize& size)
    : chart_(&chart), plot_(std::make_unique<Plot>()) {
    plot_->setAttribute(Qt::WA_DontShowOnScreen);
    plot_->resize(size);
    plot_->show();
}

ChartPicture::ChartPicture(ChartPicture&& other) noexcept = default;
ChartPicture::~ChartPicture() = default;

void ChartPicture::paint(QPainter& painter, const QRectF& target) const {
    const Drawing drawing = chart_->drawing();
    plot_->drawAtOnce(drawing);
    plot_->render(&painter, target, plot_->rect(), Qt::IgnoreAspectRatio);

    const Run& run = chart_->document().run();
    const QRectF area = plot_->area();
    if (const double x = plot_->xOf(run.frame()->time);
        drawing.isAgainstTime() && run.isInThePast() && x <= area.right()) {
        painter.save();
        painter.translate(target.topLeft());
        painter.scale(target.width() / plot_->width(), target.height() / plot_->height());
        paintPlayhead(painter, plot_->palette(), area, std::max(x, area.left()));
        painter.restore();
    }
}

} // namespace polhode::ui
