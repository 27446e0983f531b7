#pragma once

#include "physics/core/error.h"
#include "physics/scene/property_path.h"

#include <QWidget>

#include <functional>
#include <string>
#include <vector>

class QGridLayout;
class QLabel;

namespace polhode::ui {

class Entry;
class PlotButton;
class ReasonLabel;
class Scrubber;
class Subject;

/// One property in the inspector: its label, its editor, and the reason for a refused entry.
/// The editor's object name is the property's keys, with ".x" and so on for a vector's parts.
class Field : public QWidget {
    Q_OBJECT

public:
    Field(Subject& subject, std::string keys, const Property& row);

    void refresh();

protected:
    virtual void showValue(const Value& value, bool derived) = 0;
    /// Comes before `showValue`, with the value of each of the inspected things.
    virtual void markMixed(const std::vector<Value>& values);
    bool isMixed() const { return mixed_; }

    /// Beside the label, or on a line of its own below it.
    void place(QWidget* editor, bool below = false);
    /// With no label, for a second way to edit the field above.
    void placeAlone(QWidget* editor);
    void describe(QWidget* editor, const QString& part = {}) const;
    Entry* makeEntry(std::function<void(Scene&, const std::string&)> apply,
                     const QString& part = {});

    /// Dragging `handle`, which is named as in "scrub:position.x", commits `apply`.
    void scrubBy(QWidget& handle, const QString& part,
                 std::function<void(Scene&, Scrubber&)> apply);

    /// Has the field follow a box that it did not make.
    void watch(Entry& entry);
    /// Between the editor and the reason for a refusal.
    void placeBelow(QLayout* lines);

    /// During a run, a change of a state's number goes to the run alone, unless it has a formula.
    enum class Reach { Usual, Scene };
    /// Whether `change` was accepted.
    bool commit(const std::function<void(Scene&)>& change, Reach reach = Reach::Usual,
                const std::function<void(const InputError&)>& onRefusal = {});
    void set(Scene& scene, const Value& value) const;
    /// The value in effect in the scene that is being edited.
    Value valueIn(const Scene& scene) const;

    Subject& subject() const { return subject_; }
    const std::string& keys() const { return keys_; }
    const Property& row() const { return row_; }
    QLabel* label() const { return label_; }
    bool isLive() const;

private:
    Slot withOwnRow(Slot slot) const;

    Subject& subject_;
    std::string keys_;
    const Property& row_;
    QGridLayout* grid_;
    QLabel* label_;
    ReasonLabel* reason_;
    std::vector<Entry*> entries_;
    std::vector<Entry*> watched_;
    PlotButton* plot_ = nullptr;
    bool mixed_ = false;
};

/// The field that suits the row's kind.
Field* makeField(Subject& subject, const std::string& keys, const Property& row);

/// One that says only that a lesson hides its value.
Field* makeHiddenField(Subject& subject, const std::string& keys, const Property& row);

} // namespace polhode::ui
