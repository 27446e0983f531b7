#include "ui/shell/files/gallery.h"

#include "resources/examples/examples.h"
#include "ui/kit/shown_text.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

#include <algorithm>

namespace polhode::ui {
namespace {

constexpr int narrowestCard = 120;
constexpr int cardMargin = 5;

/// The pictures are 8 to 5.
int pictureHeight(int cardWidth) {
    return (cardWidth - 2 * cardMargin) * 5 / 8;
}

class CardDelegate : public QStyledItemDelegate {
public:
    explicit CardDelegate(QListView* list) : QStyledItemDelegate(list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                   const QModelIndex& /*index*/) const override {
        return list_->gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect inside = option.rect.adjusted(cardMargin, cardMargin, -cardMargin, 0);
        const QRect picture(inside.topLeft(),
                            QSize(inside.width(), pictureHeight(option.rect.width())));
        const bool lit =
            option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus);
        painter->save();
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->drawPixmap(picture, index.data(Qt::DecorationRole).value<QPixmap>());
        painter->setPen(lit ? QPen(option.palette.highlight(), 3) : QPen(option.palette.mid(), 1));
        painter->drawRoundedRect(picture, 2, 2);
        painter->setPen(option.palette.text().color());
        painter->drawText(inside.adjusted(0, picture.height() + 3, 0, 0),
                          Qt::AlignHCenter | Qt::TextWordWrap, index.data().toString());
        painter->restore();
    }

private:
    QListView* list_;
};

} // namespace

Gallery::Gallery(QWidget* parent) : QListWidget(parent) {
    setObjectName("gallery");
    setAccessibleName(tr("Examples"));
    setToolTip(tr("Click an example to open it and play it"));
    setItemDelegate(new CardDelegate(this));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setFrameShape(NoFrame);
    setVerticalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::TabFocus); // after a click, Space still plays
    viewport()->setAttribute(Qt::WA_Hover);
    viewport()->setCursor(Qt::PointingHandCursor);
    for (const Example& example : examples()) {
        const QString name = QString::fromStdString(example.name);
        const QString title = QString::fromStdString(example.title);
        auto* card = new QListWidgetItem(title.section(':', 0, 0), this);
        card->setData(Qt::DecorationRole, QPixmap(":/pictures/" + name + ".png"));
        card->setData(Qt::UserRole, "example:" + name);
        card->setToolTip(plainToolTip(title));
    }
    connect(this, &QListWidget::itemClicked, this, &Gallery::choose);
}

void Gallery::keyPressEvent(QKeyEvent* event) {
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (enters && currentItem() != nullptr) {
        choose(currentItem());
    } else {
        QListWidget::keyPressEvent(event);
    }
}

void Gallery::resizeEvent(QResizeEvent* event) {
    // The list wraps a row that fills it to the last pixels.
    const int room = viewport()->width() - cardMargin;
    const int card = room / std::max(1, room / narrowestCard);
    setGridSize({card, pictureHeight(card) + 2 * (fontMetrics().height() + cardMargin)});
    QListWidget::resizeEvent(event);
}

void Gallery::choose(const QListWidgetItem* item) {
    Q_EMIT chosen(item->data(Qt::UserRole).toString());
}

} // namespace polhode::ui
