#include "ui/shell/lesson/meter_bar.h"

#include "physics/scene/formula/formulas.h"
#include "physics/scene/frame/quantity_table.h"
#include "physics/scene/things.h"
#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/kit/presentation.h"

#include <QEvent>
#include <QPainter>
#include <QTimer>

namespace polhode::ui {

namespace {

/// Digits that change faster than this cannot be read.
constexpr int meterIntervalMs = 100;

// In lines of text.
constexpr double meterWidthLines = 6.5;
constexpr double meterHeightLines = 2.75;
constexpr double meterDigitsLines = 1.4;

QString meterTitle(const Scene& scene, const Channel& channel) {
    const QString name = QString::fromStdString(nameOf(scene, channel.subject));
    QString quantity = QString::fromStdString(channel.quantity).replace('.', ' ').replace('_', ' ');
    if (channel.subject == Id::World) {
        return quantity;
    }
    return channel.quantity == "value" ? name : name + ": " + quantity;
}

} // namespace

MeterBar::MeterBar(const Document& document) : document_(document) {
    setObjectName("meters");
    setAccessibleName(tr("Meters"));
    setToolTip(tr("The readings that the lesson shows"));
    hide();

    auto* pending = new QTimer(this);
    pending->setSingleShot(true);
    pending->setInterval(meterIntervalMs);
    connect(pending, &QTimer::timeout, this, qOverload<>(&QWidget::update));
    connect(&document.run(), &Run::frameChanged, this, [this, pending] {
        if (isVisible() && !pending->isActive()) {
            pending->start();
        }
    });
    connect(&document.units(), &DisplayUnits::changed, this, qOverload<>(&QWidget::update));
    connect(&document, &Document::sceneChanged, this, [this] {
        setVisible(meterCount() > 0);
        fitHeight();
        update();
    });
}

int MeterBar::meterCount() const {
    const std::optional<Lesson>& lesson = document_.scene().view.lesson;
    return lesson ? static_cast<int>(lesson->meters.size()) : 0;
}

QStringList MeterBar::readings() const {
    const Scene& scene = document_.scene();
    QStringList texts;
    for (const Channel& channel : scene.view.lesson.value_or(Lesson()).meters) {
        const Meter* meter = findById(scene.meters, channel.subject);
        const Unit unit = document_.units().unitFor(quantityOf(scene, channel)->dimension,
                                                    meter != nullptr ? meter->unit : "");
        texts << readingText(readChannel(*document_.run().frame(), channel, scene), unit);
    }
    return texts;
}

/// The rows are filled evenly.
int MeterBar::columnCount() const {
    const int count = std::max(meterCount(), 1);
    const int most =
        std::max(1, static_cast<int>(width() / (meterWidthLines * fontMetrics().height())));
    const int rows = (count + most - 1) / most;
    return (count + rows - 1) / rows;
}

void MeterBar::fitHeight() {
    const int rows = (meterCount() + columnCount() - 1) / columnCount();
    setFixedHeight(qRound(rows * meterHeightLines * fontMetrics().height()));
}

bool MeterBar::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange) {
        fitHeight();
    }
    return QWidget::event(event);
}

void MeterBar::paintEvent(QPaintEvent* /*event*/) {
    const Scene& scene = document_.scene();
    const std::vector<Channel> meters = scene.view.lesson.value_or(Lesson()).meters;
    const QStringList texts = readings();
    const int columns = columnCount();
    const double line = fontMetrics().height();
    const QSizeF size(static_cast<double>(width()) / columns, meterHeightLines * line);
    QFont digits = font();
    digits.setPixelSize(qRound(meterDigitsLines * QFontInfo(font()).pixelSize()));
    digits.setBold(true);

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int i = 0; const Channel& channel : meters) {
        const int row = i / columns;
        const QRectF card =
            QRectF({(i % columns) * size.width(), row * size.height()}, size).adjusted(2, 3, -2, 0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(palette().base());
        painter.drawRoundedRect(card, 4, 4);
        painter.setPen(palette().text().color());
        painter.setFont(font());
        painter.drawText(card.adjusted(0, 0.1 * line, 0, 0), Qt::AlignHCenter | Qt::TextSingleLine,
                         fontMetrics().elidedText(meterTitle(scene, channel), Qt::ElideMiddle,
                                                  qRound(card.width())));
        painter.setFont(digits);
        painter.drawText(card.adjusted(0, line, 0, 0), Qt::AlignCenter, texts[i++]);
    }
}

} // namespace polhode::ui
