#include "ui/inspector/field.h"

#include "ui/inspector/entry.h"
#include "ui/inspector/presentation.h"
#include "ui/inspector/reason_label.h"
#include "ui/inspector/subject.h"

#include <QGridLayout>

#include <algorithm>

namespace polhode::ui {

Field::Field(Subject& subject, std::string keys, const Property& row)
    : subject_(subject), keys_(std::move(keys)), row_(row), grid_(new QGridLayout(this)),
      label_(plainLabel(tableText(row.label))), reason_(new ReasonLabel) {
    grid_->setContentsMargins({});
    grid_->setSpacing(2);
    grid_->setColumnMinimumWidth(0, labelColumnWidth);
    grid_->setColumnStretch(1, 1);
    grid_->addWidget(reason_, 2, 0, 1, 2);
    label_->setToolTip(plainToolTip(tableText(row.sentence)));
}

void Field::refresh() {
    tint(*label_, isLive() ? liveColor(*this) : QColor());
    const Slot own = withOwnRow(subject_.slot(keys_));
    showValue(own.get(subject_.shownScene()), !own.isOwn() && !isLive());
}

void Field::place(QWidget* editor, bool below) {
    grid_->addWidget(label_, 0, 0, 1, below ? 2 : 1);
    grid_->addWidget(editor, below ? 1 : 0, below ? 0 : 1, 1, below ? 2 : 1);
}

void Field::describe(QWidget* editor, const QString& part) const {
    editor->setObjectName(QString::fromStdString(joinPath(keys_, part.toStdString())));
    editor->setAccessibleName((tableText(row_.label) + ' ' + part).trimmed());
    editor->setToolTip(plainToolTip(tableText(row_.sentence) + '\n' + editor->objectName()));
}

Entry* Field::makeEntry(std::function<void(Scene&, const std::string&)> apply,
                        const QString& part) {
    auto* entry = new Entry([this, apply = std::move(apply)](const QString& typed) {
        const std::string text = typed.trimmed().toStdString();
        // An emptied box goes back to the default, if it holds the whole value or that is optional.
        const bool clears =
            text.empty() && !row_.required && row_.saved && (row_.optional || entries_.size() == 1);
        return commit(
            [&](Scene& scene) { clears ? set(scene, row_.initial) : apply(scene, text); });
    });
    describe(entry, part);
    connect(entry, &Entry::settled, this, [this] {
        reason_->setVisible(std::ranges::any_of(entries_, &Entry::isRefused));
        if (!subject_.isRetired()) {
            subject_.refresh();
            refresh();
        }
    });
    entries_.push_back(entry);
    return entry;
}

bool Field::commit(const std::function<void(Scene&)>& change) {
    return reason_->attempt([&] {
        subject_.edit(keys_, tr("Change %1").arg(tableText(row_.label).toLower()), change);
    });
}

void Field::set(Scene& scene, const Value& value) const {
    withOwnRow(findSlot(nodeOf(scene, subject_.id()), keys_)).set(scene, value);
}

Value Field::valueIn(const Scene& scene) const {
    return withOwnRow(findSlot(nodeOf(const_cast<Scene&>(scene), subject_.id()), keys_)).get(scene);
}

// A key may have a second row, as a bowl's profile does, and a path finds only the first.
Slot Field::withOwnRow(Slot slot) const {
    slot.row = &row_;
    return slot;
}

bool Field::isLive() const {
    return row_.isState && subject_.isLive();
}

} // namespace polhode::ui
