#pragma once

#include "physics/io/json_text.h"
#include "ui/charts/fit/fit_job.h"
#include "ui/charts/instrument/readings.h"

#include <QPointer>
#include <QString>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QPushButton;

namespace polhode::ui {

class Chart;
class Document;
class FitView;

/// Fits a model to a range of one of a chart's curves, in the background, and shows the result.
/// In the window it stands in the dock "fit-panel", which the action "fit-curve" opens.
///
/// Its controls by name: the combo boxes "fit-source" (a measurement is chosen first) and
/// "fit-model" (in the order of `fitModels`; spin decay for a spin), the check box "fit-keep-all",
/// the buttons "fit-again" and "fit-copy", and the label "fit-summary".
class FitPanel : public QWidget {
    Q_OBJECT

public:
    explicit FitPanel(Document& document, QWidget* parent = nullptr);

    /// Starts on the range between the chart's cursors, or else on the visible one.
    void fitRangeOf(Chart& chart);
    /// Forgets the result, and takes its curve off the chart.
    void clear();

    /// What was fitted and found; null if nothing was.
    Json stored(const QList<Chart*>& charts) const;
    /// Fits the same again. A live run is not stored, so of that it shows what was found.
    void restore(const Json& json, const QList<Chart*>& charts);

    bool isBusy() const;
    /// In SI units. Null until there is a result, and if the fit failed.
    const Fit* fit() const;
    /// The result as Copy gives it, or else why there is none.
    QString text() const;

private:
    void arrange();
    void listCurves();
    const Curve* chosenCurve() const;
    FitModel chosenModel() const;
    void chooseUsualModel();
    void followCurves();
    void followRun();
    void follow(Chart& chart);
    void start();
    void startOn(const ChartRange& range);
    void take(const FitOutcome& outcome);
    void dropResult(const QString& reason);
    void showResult();

    Document& document_;
    QPointer<Chart> chart_;
    QList<QMetaObject::Connection> links_; ///< to that chart
    std::vector<CurveSource> sources_;     ///< one for each entry of `source_`
    Fitter fitter_;
    ChartRange range_;
    Json recalled_; ///< a stored fit whose curve is gone
    FitOutcome outcome_;

    QComboBox* source_;
    QComboBox* model_;
    QCheckBox* keepAll_;
    QPushButton* again_;
    QPushButton* copy_;
    FitView* view_;
};

} // namespace polhode::ui
