#pragma once

#include "physics/core/units.h"

#include <QWidget>

#include <string>
#include <vector>

class QLabel;

namespace polhode::ui {

class PlotButton;
class Subject;

/// What the run measures of the inspected things: values to read and to plot, and not to edit.
class Readouts : public QWidget {
    Q_OBJECT

public:
    explicit Readouts(const Subject& subject);

    bool isEmpty() const { return rows_.empty(); }
    void refresh();

private:
    struct Line {
        std::vector<std::string> parts; ///< one quantity, or the components of a vector

        QLabel* value;
        PlotButton* button;
    };

    /// Does nothing unless every one of the things has this quantity.
    void add(const std::string& key, const QString& label);
    QString textOf(const std::string& quantity, const Unit& unit) const;

    const Subject& subject_;
    std::vector<Line> rows_;
};

} // namespace polhode::ui
