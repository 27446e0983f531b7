#pragma once

#include "physics/core/units.h"
#include "physics/scene/view_settings.h"

#include <QDialog>

#include <vector>

class QFormLayout;
class QLineEdit;

namespace polhode::ui {

class Chart;
class ChartPanel;
class QuantityEntry;
class ReasonLabel;

/// Edits a chart's title, the names of its curves and the ends of its axes, as one undo step.
class ChartDialog : public QDialog {
    Q_OBJECT

public:
    ChartDialog(ChartPanel& panel, Chart& chart);

    /// Changes the chart, or else stays open and says why not.
    void accept() override;

private:
    struct LimitEntries {
        QuantityEntry* from;
        QuantityEntry* to;

        /// Throws `InputError`.
        AxisLimits limits() const;
    };

    LimitEntries addLimits(const QString& name, const QString& label, const AxisLimits& limits,
                           const Unit& unit);

    ChartPanel& panel_;
    Chart& chart_;
    QFormLayout* form_;
    ReasonLabel* reason_;
    QLineEdit* title_;
    std::vector<std::pair<Channel, QLineEdit*>> labels_;
    LimitEntries vertical_{};
    LimitEntries horizontal_{};
};

} // namespace polhode::ui
