#pragma once

#include "ui/inspector/page/plan.h"
#include "ui/inspector/subject.h"

#include <QWidget>

#include <vector>

namespace polhode::ui {

class About;
class Field;
struct Folds;
class MaterialPresets;
class PairRemark;
class Readouts;
class Section;
class StadiumEditor;
class VacuumRemark;

/// The inspector's widgets for one thing, or for what several share.
class Page : public QWidget {
    Q_OBJECT

public:
    /// `folds` outlives the page.
    Page(Document& document, const std::vector<Id>& ids, Folds& folds);

    const std::vector<Id>& ids() const { return subject_.ids(); }
    /// Whether these widgets still suit these things.
    bool fits(const std::vector<Id>& ids) const;
    /// Only while it fits.
    void refresh();
    bool isLive() const { return subject_.isLive(); }
    /// Drops whatever is half typed, before the page goes.
    void retire() { subject_.retire(); }

private:
    Id id() const { return subject_.id(); }
    QWidget* makeHeader();
    Section* addSection(const QString& title, const QString& sentence);
    bool hasDefault(const std::string& keys, const Property& row) const;
    void addPlanned(const SectionPlan& plan);
    void addExits();
    void addOffer(Section& section, const SectionPlan& plan, const QString& title);
    void addReadouts();
    void resizeGroup(const SectionPlan& plan, const QString& label);

    Subject subject_;
    std::vector<SectionPlan> plan_;
    std::shared_ptr<const Scene> planned_; ///< the last that the plan was found to suit
    Folds& folds_;
    std::vector<Field*> fields_;
    Readouts* readouts_ = nullptr;
    MaterialPresets* presets_ = nullptr;
    StadiumEditor* stadium_ = nullptr;
    About* about_ = nullptr;
    PairRemark* pair_ = nullptr;
    VacuumRemark* vacuum_ = nullptr;
};

} // namespace polhode::ui
