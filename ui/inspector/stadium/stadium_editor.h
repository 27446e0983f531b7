#pragma once

#include <QWidget>

#include <functional>

class QPushButton;

namespace polhode {
struct Body;
}

namespace polhode::ui {

class BowlDrawing;
class Entry;
class ReasonLabel;
class SteadyComboBox;
class Subject;

/// What the inspector adds for one body whose shape is a bowl: presets, its overall size, and its
/// section and plan. The table's own fields give each number.
class StadiumEditor : public QObject {
    Q_OBJECT

public:
    /// The two panels are for the caller to put in a layout.
    StadiumEditor(Subject& subject, QObject* parent);

    static bool suits(const Subject& subject);

    QWidget* shapePanel() const { return shapePanel_; }
    QWidget* exitsPanel() const { return exitsPanel_; }
    bool hasDrawnProfile() const;
    void refresh();

private:
    void fillShapePanel();
    void fillExitsPanel();
    const Body& stadium() const;
    bool edit(const QString& label, const std::function<void(Body&)>& change);

    Subject& subject_;
    QWidget* shapePanel_;
    QWidget* exitsPanel_;
    SteadyComboBox* presets_;
    Entry* width_;
    ReasonLabel* reason_;
    BowlDrawing* section_;
    BowlDrawing* plan_;
    QPushButton* spaceEvenly_;
};

} // namespace polhode::ui
