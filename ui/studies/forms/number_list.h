#pragma once

#include "physics/analysis/calibration.h"
#include "physics/analysis/sweep.h"
#include "physics/io/json_text.h"
#include "ui/studies/forms/labelled_number.h"

#include <QWidget>

class QLabel;
class QSpinBox;

namespace polhode::ui {

class QuantityEntry;
class ReasonLabel;

/// The numbers that a study varies, each in a row with the two ends of its range.
class NumberList : public QWidget {
    Q_OBJECT

public:
    /// `Bounds` rows have optional limits. `Steps` rows need both ends and a count.
    enum class Ends { Bounds, Steps };

    NumberList(const Document& document, Ends ends, ReasonLabel& reason);

    std::vector<LabelledNumber> numbers() const;
    /// Fills the list, unless the user has changed it.
    void suggest(const std::vector<LabelledNumber>& suggested);
    /// Has the list count as the user's own, as it does once a study has run with it.
    void keep() { editedByUser_ = true; }
    void clear();
    /// Shows the present names and units, and drops what the scene no longer has.
    void followScene();

    /// These throw `InputError` if the list is empty or a row is invalid.
    std::vector<Unknown> unknowns() const;
    std::vector<SweepAxis> axes() const;

    /// Null unless the user has changed it.
    Json stored() const;
    void restore(const Json& json);

private:
    struct Row {
        LabelledNumber number;
        QWidget* line;
        QLabel* title;
        QuantityEntry* low;
        QuantityEntry* high;
        QSpinBox* count; ///< null for bounds
    };

    void add(const LabelledNumber& number);
    Row makeBoundsRow(const LabelledNumber& number);
    Row makeStepsRow(const LabelledNumber& number);
    void requireRows() const;

    const Document& document_;
    Ends ends_;
    ReasonLabel& reason_;
    std::vector<Row> rows_;
    bool editedByUser_ = false;
};

} // namespace polhode::ui
