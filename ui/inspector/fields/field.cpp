#include "ui/inspector/fields/field.h"

#include "physics/scene/formula/formulas.h"
#include "physics/scene/soft_body/soft_nodes.h"
#include "ui/document/document.h"
#include "ui/inspector/fields/scrubber.h"
#include "ui/inspector/page/plot_button.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"
#include "ui/kit/shown_text.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QStatusTipEvent>

#include <algorithm>
#include <utility>

namespace polhode::ui {

Field::Field(Subject& subject, std::string keys, const Property& row)
    : subject_(subject), keys_(std::move(keys)), row_(row), grid_(new QGridLayout(this)),
      label_(plainLabel(tableText(row.label))), reason_(new ReasonLabel) {
    grid_->setContentsMargins({});
    grid_->setSpacing(2);
    grid_->setColumnMinimumWidth(0, labelColumnWidth);
    grid_->setColumnStretch(1, 1);
    grid_->addWidget(reason_, 3, 0, 1, 3);
    label_->setToolTip(plainToolTip(tableText(row.sentence)));
    // Spin has its button among the measured values, and a quaternion makes no readable chart.
    const std::string quantity(row.key);
    if (row.isState && quantity != "spin" && row.kind != Kind::Rotation &&
        !PlotButton::channelsOf(subject, quantity).empty()) {
        plot_ = new PlotButton(subject, quantity, tableText(row.label));
        grid_->addWidget(plot_, 0, 2);
    }
}

void Field::refresh() {
    tint(*label_, isLive() ? liveColor(*this) : QColor());
    std::vector<Value> values;
    values.reserve(subject_.ids().size());
    bool derived = !isLive();
    for (std::size_t i = 0; i < subject_.ids().size(); ++i) {
        const Slot own = withOwnRow(subject_.slot(keys_, i));
        values.push_back(own.get(subject_.shownScene(i)));
        derived = derived && !own.isOwn();
    }
    mixed_ = std::ranges::any_of(values, [&](const Value& each) { return each != values.front(); });
    markMixed(values);
    showValue(values.front(), derived);
    if (plot_ != nullptr) {
        plot_->refresh();
    }
}

void Field::markMixed(const std::vector<Value>& /*values*/) {
    for (Entry* entry : entries_) {
        entry->setMixed(mixed_);
    }
}

void Field::place(QWidget* editor, bool below) {
    grid_->addWidget(label_, 0, 0, 1, below ? 2 : 1);
    if (below) {
        grid_->addWidget(editor, 1, 0, 1, 3);
    } else {
        grid_->addWidget(editor, 0, 1, 1, plot_ != nullptr ? 1 : 2);
    }
}

void Field::placeBelow(QLayout* lines) {
    grid_->addLayout(lines, 2, 0, 1, 3);
}

void Field::placeAlone(QWidget* editor) {
    place(editor, true);
    label_->hide();
    delete std::exchange(plot_, nullptr);
}

void Field::scrubBy(QWidget& handle, const QString& part,
                    std::function<void(Scene&, Scrubber&)> apply) {
    handle.setObjectName("scrub:" + QString::fromStdString(joinPath(keys_, part.toStdString())));
    new Scrubber(handle, subject_.document(), [this, apply = std::move(apply)](Scrubber& drag) {
        commit([&](Scene& scene) { apply(scene, drag); });
    });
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
        const auto change = [&](Scene& scene) {
            if (clears) {
                clearFormulas(scene, subject_.id(), keys_);
                set(scene, row_.initial);
            } else {
                apply(scene, text);
            }
        };
        return commit(change, isFormula(text) ? Reach::Scene : Reach::Usual);
    });
    describe(entry, part);
    watch(*entry);
    entries_.push_back(entry);
    return entry;
}

void Field::watch(Entry& entry) {
    watched_.push_back(&entry);
    connect(&entry, &Entry::settled, this, [this] {
        reason_->setVisible(std::ranges::any_of(watched_, &Entry::isRefused));
        if (!subject_.isRetired()) {
            subject_.refresh();
            refresh();
        }
    });
}

bool Field::commit(const std::function<void(Scene&)>& change, Reach reach,
                   const std::function<void(const InputError&)>& onRefusal) {
    QWidget* top = window(); // the edit may take this field out of it
    QStringList losses;
    const auto changeAndCompare = [&](Scene& scene) {
        change(scene);
        losses.clear();
        for (const std::string& loss : lossesWithNodes(subject_.document().scene(), scene)) {
            losses.push_back(QString::fromStdString(loss));
        }
    };
    const bool accepted = reason_->attempt([&] {
        const bool hasLiveFormula =
            std::ranges::any_of(formulasOf(subject_.document().scene(), subject_.id(), keys_),
                                [](const Formula& each) { return each.live != nullptr; });
        try {
            subject_.edit(keys_, tr("Change %1").arg(tableText(row_.label).toLower()),
                          changeAndCompare, reach == Reach::Scene || hasLiveFormula);
        } catch (const InputError& refusal) {
            if (onRefusal) {
                onRefusal(refusal);
            }
            throw;
        }
    });
    if (accepted && !losses.isEmpty()) {
        QStatusTipEvent notice(tr("%1. Undo brings that back.").arg(losses.join("; ")));
        QCoreApplication::sendEvent(top, &notice);
    }
    return accepted;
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
