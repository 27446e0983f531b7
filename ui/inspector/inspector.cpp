#include "ui/inspector/inspector.h"

#include "ui/document/document.h"
#include "ui/inspector/thing_badge.h"

#include <QLabel>
#include <QVBoxLayout>

namespace polhode::ui {

Inspector::Inspector(Document& document, QWidget* parent) : QWidget(parent) {
    auto* kind = new QLabel;
    (new QVBoxLayout(this))->addWidget(kind, 0, Qt::AlignTop);
    connect(&document, &Document::selectionChanged, this, [&document, kind] {
        const auto& ids = document.selection();
        kind->setText(kindOf(document.scene(), ids.empty() ? Id::World : ids.front()));
    });
}

QSize Inspector::sizeHint() const {
    return {300, 400};
}

} // namespace polhode::ui
