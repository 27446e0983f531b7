#include "ui/inspector/inspector.h"

#include "ui/document/display_units.h"
#include "ui/document/document.h"
#include "ui/document/run.h"
#include "ui/inspector/page/page.h"
#include "ui/kit/presentation.h"

#include <QLabel>
#include <QScrollBar>
#include <QTimer>

namespace polhode::ui {
namespace {

/// Digits that change faster than this cannot be read.
constexpr int liveIntervalMs = 100;

/// A page of more things than this is not read again at each step of a drag.
constexpr std::size_t mostFollowedAtOnce = 500;

/// The pause between two refreshes. It is about as long as one takes, which leaves the window half
/// of its time.
int restMsOf(const Page& page) {
    constexpr std::size_t thingsPerMs = 40;
    return static_cast<int>(page.ids().size() / thingsPerMs);
}

std::vector<Id> inspectedIds(const Document& document) {
    return document.selection().ids().empty() ? std::vector{Id::World} : document.selection().ids();
}

} // namespace

Inspector::Inspector(Document& document, QWidget* parent)
    : QScrollArea(parent), document_(document), liveTimer_(new QTimer(this)),
      liveNote_(
          plainLabel(tr("Editing a blue value changes only this run. Reset to edit the start."))) {
    liveNote_->setParent(this);
    liveNote_->setObjectName("live note");
    liveNote_->setWordWrap(true);
    liveNote_->setContentsMargins(10, 3, 10, 3);
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    liveTimer_->setSingleShot(true);
    connect(liveTimer_, &QTimer::timeout, this, &Inspector::catchUp);
    connect(&document.run(), &Run::frameChanged, this, [this] {
        if (!liveTimer_->isActive()) {
            liveTimer_->start(std::max(liveIntervalMs, restMsOf(*page_)));
        }
    });
    connect(&document.run(), &Run::restarted, this, &Inspector::follow);
    connect(&document.run(), &Run::becameIdle, this, &Inspector::follow);
    connect(&document, &Document::loaded, this, &Inspector::rebuild);
    connect(&document, &Document::sceneChanged, this, &Inspector::follow);
    connect(&document.selection(), &Selection::changed, this, &Inspector::follow);
    connect(&document.units(), &DisplayUnits::changed, this, &Inspector::follow);
    rebuild();
}

Inspector::~Inspector() {
    page_->retire();
}

QSize Inspector::sizeHint() const {
    return {300, 400};
}

QSize Inspector::minimumSizeHint() const {
    return {260, 100};
}

void Inspector::changeEvent(QEvent* event) {
    QScrollArea::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        liveTimer_->start(0); // tinted labels do not follow by themselves
    }
}

void Inspector::follow() {
    if (page_->ids().size() > mostFollowedAtOnce && page_->ids() == inspectedIds(document_)) {
        liveTimer_->start(restMsOf(*page_));
    } else {
        catchUp();
    }
}

void Inspector::catchUp() {
    if (page_->fits(inspectedIds(document_))) {
        page_->refresh();
        showLiveNote();
    } else {
        rebuild();
    }
}

void Inspector::rebuild() {
    const std::vector<Id> ids = inspectedIds(document_);
    const int scrolled = page_ != nullptr && page_->ids() == ids ? verticalScrollBar()->value() : 0;
    if (page_ != nullptr) {
        // One of its own widgets may be what set this off, so it cannot go at once.
        page_->retire();
        takeWidget()->deleteLater();
    }
    page_ = new Page(document_, ids, folds_);
    setWidget(page_);
    verticalScrollBar()->setValue(scrolled);
    showLiveNote();
}

void Inspector::showLiveNote() {
    const int room = viewport()->width();
    const int noteHeight = page_->isLive() ? liveNote_->heightForWidth(room) : 0;
    tint(*liveNote_, liveColor(*this));
    liveNote_->setVisible(noteHeight > 0);
    liveNote_->setGeometry(0, height() - noteHeight, room, noteHeight);
    if (viewportMargins().bottom() != noteHeight) {
        setViewportMargins(0, 0, 0, noteHeight);
    }
}

void Inspector::resizeEvent(QResizeEvent* event) {
    QScrollArea::resizeEvent(event);
    liveTimer_->start(0);
}

} // namespace polhode::ui
