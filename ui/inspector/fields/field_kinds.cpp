#include "physics/io/setting.h"
#include "physics/scene/rigid_thing.h"
#include "physics/scene/things.h"
#include "ui/document/colors.h"
#include "ui/document/document.h"
#include "ui/inspector/fields/field.h"
#include "ui/inspector/fields/file_field.h"
#include "ui/inspector/fields/number_fields.h"
#include "ui/inspector/fields/points_field.h"
#include "ui/inspector/fields/soft_fields.h"
#include "ui/inspector/fields/stop_entry.h"
#include "ui/inspector/subject.h"
#include "ui/kit/color_action.h"
#include "ui/kit/entry.h"
#include "ui/kit/presentation.h"
#include "ui/kit/shown_text.h"
#include "ui/kit/steady_combo_box.h"
#include "ui/things/things.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

/// Text, or a whole number.
class TextField : public Field {
public:
    TextField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property),
          entry_(makeEntry([this](Scene& scene, const std::string& text) {
              setFromText(scene, subject().id(), keys(), text);
          })) {
        place(entry_);
    }

protected:
    void showValue(const Value& value, bool derived) override {
        QString text;
        if (const auto* words = std::get_if<std::string>(&value)) {
            text = QString::fromStdString(*words);
        } else if (const auto* color = std::get_if<Color>(&value)) {
            text = QString::fromStdString(formatColor(*color));
        } else if (isGiven(value)) {
            text = QString::fromStdString(formatValue({}, value)).simplified();
        }
        entry_->showValue(text, derived);
    }

    Entry* entry() const { return entry_; }

private:
    Entry* entry_;
};

class HiddenField : public Field {
public:
    HiddenField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property) {
        QLabel* mark = plainLabel(tr("? (hidden in this lesson)"));
        describe(mark);
        place(mark);
    }

private:
    void showValue(const Value& /*value*/, bool /*derived*/) override {}
};

/// A condition has no number worth showing, so its formula is all there is.
class StopField : public Field {
public:
    StopField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property),
          entry_(new StopEntry(thing.document(), [this](const auto& change) {
              return commit(change, Reach::Scene);
          })) {
        describe(entry_);
        watch(*entry_);
        place(entry_, true);
    }

private:
    void showValue(const Value& /*value*/, bool /*derived*/) override { entry_->refresh(); }

    StopEntry* entry_;
};

class ColorField : public TextField {
public:
    ColorField(Subject& thing, const std::string& path, const Property& property)
        : TextField(thing, path, property), swatch_(new ColorAction(*entry())) {
        entry()->setEmptyText(tr("automatic"));
        connect(swatch_, &ColorAction::chosen, this, [this](const QColor& color) {
            commit(
                [&](Scene& scene) { set(scene, Color{color.red(), color.green(), color.blue()}); });
        });
    }

private:
    void showValue(const Value& value, bool derived) override {
        TextField::showValue(value, derived);
        const auto* own = std::get_if<Color>(&value);
        swatch_->setColor(own != nullptr ? toQColor(*own)
                                         : colorOf(subject().document().scene(), subject().id()));
    }

    ColorAction* swatch_;
};

class FlagField : public Field {
public:
    FlagField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property), box_(new QCheckBox) {
        describe(box_);
        box_->setFocusPolicy(Qt::TabFocus); // after a click, Space still plays
        place(box_);
        connect(box_, &QCheckBox::clicked, this, [this](bool checked) {
            if (!commit([&](Scene& scene) { set(scene, checked); })) {
                refresh();
            }
        });
    }

private:
    void showValue(const Value& value, bool /*derived*/) override {
        const Qt::CheckState state = std::get<bool>(value) ? Qt::Checked : Qt::Unchecked;
        box_->setTristate(isMixed());
        box_->setCheckState(isMixed() ? Qt::PartiallyChecked : state);
    }

    QCheckBox* box_;
};

class ChoiceField : public Field {
public:
    ChoiceField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property), box_(new SteadyComboBox) {
        for (const std::string_view word : property.choices) {
            box_->addItem(tableText(word), QString::fromUtf8(word));
        }
        describe(box_);
        box_->setPlaceholderText(mixedText());
        place(box_);
        connect(box_, &QComboBox::activated, this, [this] {
            const std::string word = box_->currentData().toString().toStdString();
            if (word == "mesh") {
                askForModel();
            } else {
                commit([&](Scene& scene) { choose(scene, word); });
            }
            if (!subject().isRetired()) {
                refresh();
            }
        });
    }

private:
    /// A mesh is nothing without its file, so the two are set together.
    void askForModel() {
        const QFileDialog* dialog = askForFile(this, {}, true);
        connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& file) {
            commit([&](Scene& scene) {
                choose(scene, "mesh");
                takeModel(scene, subject().id(), keys(), file);
            });
        });
    }

    void choose(Scene& scene, const std::string& word) const {
        const Slot slot = findSlot(nodeOf(scene, subject().id()), keys());
        if (row().key == "type") {
            changeType(scene, slot, word);
        } else {
            slot.set(scene, word);
        }
    }

    void showValue(const Value& value, bool /*derived*/) override {
        const QString word = QString::fromStdString(std::get<std::string>(value));
        box_->showIndex(isMixed() ? -1 : box_->findData(word));
    }

    SteadyComboBox* box_;
};

/// A body or a top, by name; or the world, where that is allowed.
class ReferenceField : public Field {
public:
    ReferenceField(Subject& thing, const std::string& path, const Property& property)
        : Field(thing, path, property), box_(new SteadyComboBox) {
        describe(box_);
        box_->setPlaceholderText(mixedText());
        place(box_);
        connect(box_, &QComboBox::activated, this, [this](int index) {
            const Id id = listed_.at(static_cast<std::size_t>(index)).first;
            if (!commit([&](Scene& scene) { referTo(scene, id); })) {
                refresh();
            }
        });
    }

private:
    void referTo(Scene& scene, Id id) const {
        if (std::get<Id>(valueIn(scene)) != id) {
            set(scene, id);
            reattach(scene, subject().id(), keys());
        }
    }

    void showValue(const Value& value, bool /*derived*/) override {
        const Scene& scene = subject().document().scene();
        std::vector<std::pair<Id, std::string>> things;
        if (!row().required) {
            things.emplace_back(Id::World, nameOf(scene, Id::World));
        }
        if (row().namesAxle) {
            for (const Joint& joint : scene.joints) {
                if (joint.is<Hinge>() || joint.is<Slider>()) {
                    things.emplace_back(joint.id, joint.name);
                }
            }
        } else {
            forEachRigid(scene,
                         [&](const auto& thing) { things.emplace_back(thing.id, thing.name); });
            for (const SoftBody& soft : scene.softBodies) {
                things.emplace_back(soft.id, soft.name);
            }
        }
        if (things != listed_) {
            listed_ = std::move(things);
            box_->clear();
            for (const auto& [id, name] : listed_) {
                box_->addItem(QString::fromStdString(name));
            }
        }
        const auto found =
            std::ranges::find(listed_, std::get<Id>(value), &std::pair<Id, std::string>::first);
        box_->showIndex(isMixed() ? -1 : static_cast<int>(found - listed_.begin()));
    }

    SteadyComboBox* box_;
    std::vector<std::pair<Id, std::string>> listed_;
};

} // namespace

Field* makeHiddenField(Subject& subject, const std::string& keys, const Property& row) {
    return new HiddenField(subject, keys, row);
}

Field* makeField(Subject& subject, const std::string& keys, const Property& row) {
    if (keys == "stop_when") {
        return new StopField(subject, keys, row);
    }
    if (FileField::suits(row)) {
        return new FileField(subject, keys, row);
    }
    if (Field* soft = makeSoftField(subject, keys, row)) {
        return soft;
    }
    switch (row.kind) {
    case Kind::Number:
    case Kind::Pair:
    case Kind::UprightPair:
    case Kind::Vector:
    case Kind::Rotation:
    case Kind::Tensor:
        return makeNumberField(subject, keys, row);
    case Kind::Color:
        return new ColorField(subject, keys, row);
    case Kind::Flag:
        return new FlagField(subject, keys, row);
    case Kind::Choice:
        return new ChoiceField(subject, keys, row);
    case Kind::Reference:
        return new ReferenceField(subject, keys, row);
    case Kind::Pairs:
    case Kind::Points:
        return new PointsField(subject, keys, row);
    default:
        return new TextField(subject, keys, row);
    }
}

} // namespace polhode::ui
