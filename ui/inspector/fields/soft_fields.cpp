#include "ui/inspector/fields/soft_fields.h"

#include "physics/io/setting.h"
#include "physics/scene/soft_body/soft_mesh.h"
#include "ui/document/document.h"
#include "ui/inspector/subject.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/steady_combo_box.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <algorithm>
#include <optional>
#include <utility>

namespace polhode::ui {
namespace {

QWidget* sideBySide(QWidget* stretching, QWidget* beside) {
    auto* line = new QWidget;
    auto* layout = new QHBoxLayout(line);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(stretching, 1);
    layout->addWidget(beside);
    return line;
}

const SoftBody& inspectedSoftBody(const Subject& subject, Id id) {
    return *findById(subject.document().scene().softBodies, id);
}

/// A pattern, or "chosen" for a list, with the number of nodes that it pins.
class PinsField : public Field {
public:
    PinsField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property), box_(new SteadyComboBox), count_(plainLabel()) {
        for (const std::string_view word : property.choices) {
            box_->addItem(tableText(word), QString::fromUtf8(word));
        }
        box_->addItem(tr("chosen"), QString());
        box_->setPlaceholderText(mixedText());
        describe(box_);
        count_->setObjectName("pin count");
        count_->setToolTip(tr("How many nodes are pinned"));
        place(sideBySide(box_, count_));
        connect(box_, &QComboBox::activated, this, [this] {
            const std::string word = box_->currentData().toString().toStdString();
            if (!commit([&](Scene& scene) { choose(scene, word); })) {
                refresh();
            }
        });
    }

private:
    /// A new list starts as the nodes that the pattern pinned.
    void choose(Scene& scene, const std::string& word) const {
        if (word.empty()) {
            SoftBody& body = *findById(scene.softBodies, subject().id());
            body.pinned = pinnedNodes(body);
        } else {
            set(scene, word);
        }
    }

    void showValue(const Value& value, bool /*derived*/) override {
        const auto* word = std::get_if<std::string>(&value);
        const int own =
            word != nullptr ? box_->findData(QString::fromStdString(*word)) : box_->count() - 1;
        box_->showIndex(isMixed() ? -1 : own);
        count_->setVisible(subject().ids().size() == 1);
        // Counting walks every node, and a running scene refreshes this with every frame.
        const SoftBody& body = inspectedSoftBody(subject(), subject().id());
        if (const std::pair now(body.form, body.pinned); counted_ != now) {
            counted_ = now;
            count_->setText(tr("%1 of %2").arg(pinnedNodes(body).size()).arg(nodeCount(body.form)));
        }
    }

    SteadyComboBox* box_;
    QLabel* count_;
    std::optional<std::pair<SoftForm, Pins>> counted_;
};

class PinListField : public Field {
public:
    PinListField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property),
          entry_(makeEntry(
              [this](Scene& scene, const std::string& text) {
                  setFromText(scene, subject().id(), keys(),
                              text.starts_with('[') ? text : '[' + text + ']');
              },
              "list")) {
        entry_->setEmptyText(tr("such as 0, 15"));
        place(entry_);
    }

private:
    void showValue(const Value& value, bool /*derived*/) override {
        const QString list = QString::fromStdString(formatValue({}, value));
        entry_->showValue(list.mid(1).chopped(1));
    }

    Entry* entry_;
};

/// What was done to a soft body elsewhere, in a word or two, and a button that takes it back.
class TakeBackField : public Field {
public:
    struct Change {
        QString button;
        QString tip;
        QString (*summary)(const SoftBody&);
        bool (*isThere)(const SoftBody&);
        void (*takeBack)(SoftBody&);
    };

    TakeBackField(Subject& thing, const std::string& path, const Property& property, Change change)
        : Field(thing, path, property), change_(std::move(change)), summary_(plainLabel()),
          button_(new QToolButton) {
        describe(summary_);
        button_->setObjectName("clear " + QString::fromStdString(path));
        button_->setText(change_.button);
        button_->setAccessibleName(change_.button);
        button_->setToolTip(plainToolTip(change_.tip));
        place(sideBySide(summary_, button_));
        connect(button_, &QToolButton::clicked, this, [this] {
            commit([this](Scene& scene) {
                change_.takeBack(*findById(scene.softBodies, subject().id()));
            });
        });
    }

private:
    void showValue(const Value& /*value*/, bool /*derived*/) override {
        summary_->setText(isMixed()
                              ? mixedText()
                              : change_.summary(inspectedSoftBody(subject(), subject().id())));
        button_->setEnabled(std::ranges::any_of(subject().ids(), [this](Id id) {
            return change_.isThere(inspectedSoftBody(subject(), id));
        }));
    }

    Change change_;
    QLabel* summary_;
    QToolButton* button_;
};

TakeBackField::Change cutsChange() {
    return {Field::tr("Mend"),
            Field::tr("Joins every cut spring again. Another type or node count does so too."),
            [](const SoftBody& body) {
                return body.cuts.empty() ? Field::tr("none") : QString::number(body.cuts.size());
            },
            [](const SoftBody& body) { return !body.cuts.empty(); },
            [](SoftBody& body) { body.cuts.clear(); }};
}

bool startsDisturbed(const SoftBody& body) {
    return !body.nodePositions.empty() || !body.nodeVelocities.empty();
}

TakeBackField::Change deformedStartChange() {
    return {Field::tr("Relax"),
            Field::tr("Starts it in its rest shape. Another type or node count does so too."),
            [](const SoftBody& body) {
                return startsDisturbed(body) ? Field::tr("deformed") : Field::tr("in rest shape");
            },
            startsDisturbed,
            [](SoftBody& body) {
                body.nodePositions.clear();
                body.nodeVelocities.clear();
            }};
}

} // namespace

Field* makeSoftField(Subject& subject, const std::string& keys, const Property& row) {
    if (row.kind == Kind::Indices) {
        return new PinListField(subject, keys, row);
    }
    if (keys == "pinned") {
        return new PinsField(subject, keys, row);
    }
    if (keys == "cuts" || keys == "node_positions") {
        return new TakeBackField(subject, keys, row,
                                 keys == "cuts" ? cutsChange() : deformedStartChange());
    }
    return nullptr;
}

} // namespace polhode::ui
