#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "grader/base/random.h"
#include "grader/base/text.h"
#include "grader/course/class_intake.h"

// A random class whose true marks are known, written out as a platform would deliver it. A program
// is a line that says which problem it is for, and how good it is.
namespace grader::course {

inline const std::vector<std::string> kMadeTitles{"coin change", "reverse", "triangle"};
inline const std::vector<std::string> kMadeIds{"coins", "reverse", "triangle"};

struct MadeQuality {
  double samples = 0;
  double share = 0;
  double share_elsewhere = 0;  // By luck.
};
inline constexpr std::array<MadeQuality, 6> kMadeQualities{
    {{1, 1}, {1, 0.7}, {0.5, 0.6}, {0, 0.2}, {0, 0.3, 0.1}, {0, 0}}};

class MadeClass {
 public:
  using Files = std::map<std::string, std::string>;

  struct Person {
    std::string given, family, id, login, team;
    int number = 0;  // On the platform.
    std::vector<double> marks;
    // What the platform holds now.
    std::vector<Files> answers;
    int day = 0;
    int upload = 0;

    std::string name() const { return given + " " + family; }
  };

  struct Delivery {
    fs::path path;
    fs::path roster;
    int day = 0;
  };

  // A `tidy` class gives no ground for a doubt.
  MadeClass(uint64_t seed, fs::path folder, bool tidy)
      : random_(seed, 0), folder_(std::move(folder)), tidy_(tidy) {
    problems = 1 + random_.below(3);
    platform = static_cast<Platform>(random_.below(4));
    has_roster = tidy_ || chance(0.75);
    has_teams = has_roster && platform != Platform::kBlackboard && chance(0.2);
    if (platform != Platform::kNone && chance(0.4) && !(tidy && platform == Platform::kCanvas))
      late_rule = {.deadline = parse_clock_time("2024-03-02"), .penalty = 10, .per = 24 * 60};
    add_people();
    hand_in_on(1, 0.85);
    download("week", 1);
    if (!tidy_ && chance(0.2)) download("copy", 12);
    if (chance(0.5)) {
      hand_in_on(5, 0.4);
      download("again", 5);
    }
    if (!tidy_ && chance(0.6)) email();
    for (size_t i = deliveries.size(); !tidy_ && i > 1; --i)
      std::swap(deliveries[i - 1], deliveries[random_.below(i)]);
  }

  // The name that the student has in results without a roster.
  std::string sender(const Person& person) const {
    if (platform == Platform::kCanvas) return lower_case(person.family + person.given);
    return platform == Platform::kBlackboard ? person.login : person.name();
  }

  size_t problems = 1;
  Platform platform = Platform::kNone;
  bool has_roster = false;
  bool has_teams = false;
  std::optional<LateRule> late_rule;
  std::vector<Person> people;
  std::vector<Delivery> deliveries;  // In the order of their arrival.

 private:
  bool chance(double likelihood) { return random_.fraction() < likelihood; }
  std::string any_of(const std::vector<std::string>& some) {
    return some[random_.below(some.size())];
  }

  void add_people() {
    const size_t count = 3 + random_.below(4);
    while (people.size() < count) {
      const int number = 11 + static_cast<int>(people.size());
      Person person{any_of({"Ann", "Mary Ann", "Bo", "Cy", "Lee", "Dinah"}),
                    any_of({"Lee", "Kim", "Park", "Rossi"}), std::to_string(20240000 + number)};
      const bool namesake = std::ranges::count(people, person.name(), &Person::name) > 0;
      if (namesake && (tidy_ || !has_roster)) continue;
      person.login = fmt::format("u{}{}{}", number, any_of({"", has_roster ? "_" : "", "."}),
                                 lower_case(person.family));
      person.number = number;
      if (has_teams) person.team = fmt::format("Lab {}", people.size() / 2 + 1);
      person.marks.resize(problems);
      person.answers.resize(problems);
      people.push_back(person);
    }
  }

  std::string program(size_t problem, size_t quality) {
    return fmt::format("# answers {} {} {}\n", problem, quality, ++serial_);
  }

  // The files of one answer, with whatever else the student leaves in.
  Files answer(size_t problem, size_t quality, int day) {
    std::vector<std::string> stems{kMadeIds[problem],
                                   with_replaced(kMadeTitles[problem], " ", "_")};
    if (!tidy_) {
      stems.insert(stems.end(),
                   {fmt::format("q{}", problem + 1), fmt::format("lab2_{}", problem + 1),
                    std::string(1, static_cast<char>('x' + problem)) + "code",
                    "my_" + kMadeIds[(problem + 1) % problems] + std::string(problem + 1, '_')});
    }
    // Nothing could show what a resubmission is for if it passes nothing and its name is wrong.
    if (!tidy_ && day > 1 && kMadeQualities.at(quality).share == 0) stems.pop_back();
    const std::string stem = any_of(stems);
    const std::string helper = std::string("helper") + static_cast<char>('a' + problem);
    Files files{{stem + ".py", program(problem, quality) + "print(input())\n"}};
    if (chance(0.2))
      files = {{stem + ".py", "import " + helper + "\nprint(input())\n"},
               {helper + ".py", program(problem, quality)}};
    if (quality == 0 && chance(0.2))
      files[any_of({stem + "_old.py", helper + "_try.py"})] =
          program(problem, 2 + random_.below(2)) + "print(input())\n";
    if (!tidy_ && chance(0.1)) files["test_it.py"] = "print('ok')\n";
    if (!tidy_ && chance(0.1)) files[any_of({"report.pdf", "README.md", "1.in"})] = "words\n";
    return files;
  }

  std::vector<Person*> authors(Person& first) {
    std::vector<Person*> all;
    for (Person& person : people) {
      if (&person == &first || (has_teams && person.team == first.team)) all.push_back(&person);
    }
    return all;
  }

  bool speaks_for_team(Person& person) { return authors(person).front() == &person; }

  // New answers to some of the problems, by the problem.
  std::map<size_t, Files> new_answers(const std::vector<Person*>& all, int day) {
    std::map<size_t, Files> made;
    for (size_t problem = 0; problem < problems; ++problem) {
      if (!chance(day == 1 ? 0.85 : 0.5)) continue;
      const size_t quality = chance(0.5) ? 0 : random_.below(kMadeQualities.size());
      made[problem] = answer(problem, quality, day);
      const double kept = late_rule && day > 2 ? 1 - 0.1 * (day - 2) : 1;
      for (Person* author : all)
        author->marks[problem] = 100 * kMadeQualities.at(quality).share * kept;
    }
    return made;
  }

  void hand_in_on(int day, double likelihood) {
    for (Person& person : people) {
      if (!speaks_for_team(person) || !chance(likelihood)) continue;
      for (const auto& [problem, files] : new_answers(authors(person), day)) {
        for (Person* author : authors(person)) {
          author->answers[problem] = files;
          author->day = day;
          author->upload += 100;
        }
        for (const auto& [name, text] : files)
          attempts_[fmt::format("HW_1_{}_attempt_2024-03-{:02}-10-00-00_{}", person.login, day,
                                name)] = text;
      }
    }
  }

  std::string path_in_download(const Person& person, const std::string& file, int place) const {
    const std::string name = has_teams ? person.team : person.name();
    if (platform == Platform::kMoodle)
      return fmt::format("{}_{}_assignsubmission_file/{}", name,
                         has_teams ? 24 - person.number : person.number, file);
    if (platform == Platform::kNone) {
      const bool namesake = std::ranges::count(people, name, &Person::name) > 1;
      return (namesake ? person.id + "_" : "") + name + "/" + file;
    }
    const fs::path own = file;
    return fmt::format("{}_{}{}_{}_{}{}{}",
                       with_replaced(lower_case(has_teams ? name : sender(person)), " ", ""),
                       person.day > 2 ? "LATE_" : "", person.number, 9000 + person.upload + place,
                       own.stem().string(), person.day > 2 ? "-1" : "", own.extension().string());
  }

  void deliver(const std::string& name, const Files& files, int day) {
    if (files.empty()) return;
    // With no roster, one person's folder of files reads just as a folder of people's files does.
    if (!has_roster) write_file(folder_ / name / (name + "er") / "main.py", "print(0)\n");
    constexpr int64_t kEndOfFebruary = 1'709'164'800 + 12 * 3600;
    // The dates that zip tools and wrong clocks give.
    int64_t date = kEndOfFebruary + day * 86'400;
    if (!tidy_ && chance(0.1)) date = chance(0.5) ? 315'532'800 : 4'102'444'800;
    for (const auto& [path, text] : files) {
      write_file(folder_ / name / path, text);
      const timespec times[2]{{date, 0}, {date, 0}};
      ::utimensat(AT_FDCWD, (folder_ / name / path).c_str(), times, 0);
    }
    deliveries.push_back(
        {folder_ / name, has_roster ? folder_ / (name + ".csv") : "", name == "copy" ? 1 : day});
    if (has_roster) write_file(deliveries.back().roster, roster());
  }

  void download(const std::string& name, int day) {
    Files files;
    for (Person& person : people) {
      int place = 0;
      Files own;
      for (const Files& one : person.answers) own.insert(one.begin(), one.end());
      for (const auto& [file, text] : speaks_for_team(person) ? own : Files())
        files[path_in_download(person, file, ++place)] = text;
    }
    deliver(name, platform == Platform::kBlackboard ? attempts_ : files, day);
  }

  void email() {
    Files files;
    std::set<std::string> taken;
    for (Person& person : people) {
      std::vector<std::string> names{sender(person), sender(person) + "_v2"};
      if (has_roster) {
        names = {person.name(),
                 person.family + "_" + person.given,
                 person.id,
                 person.id + "_" + person.name(),
                 person.login,
                 "hw1_" + person.name() + " final",
                 person.given + " " + person.family[0],
                 person.name() + "e",
                 "1" + person.id.substr(1) + " " + person.name(),
                 person.family};
      }
      const std::string name = any_of(names);
      if (!chance(0.3) || !taken.insert(name).second) continue;
      for (const auto& [problem, own] : new_answers({&person}, 9)) {
        for (const auto& [file, text] : own) files[fmt::format("{}/{}", name, file)] = text;
      }
    }
    if (chance(0.3)) {
      const std::string like = people[0].name();
      const std::string stranger =
          any_of({"Zoe " + like, "Zed Quill", (has_roster ? "20249999_" : "Zoe ") + like});
      for (const auto& [file, text] : answer(0, random_.below(2), 1))
        files[fmt::format("{}/{}", stranger, file)] = text;
    }
    deliver(any_of({"late", "mail"}), files, 9);
  }

  std::string roster() const {
    std::string text = "name,id,login,group\n";
    if (platform == Platform::kCanvas) text = "Student,ID,SIS User ID,SIS Login ID,Section,Group\n";
    if (platform == Platform::kMoodle) {
      text =
          "Identifier,Full name,ID number,Username,Status,Group,Grade,Maximum Grade,Last modified "
          "(submission),Last modified (grade)\n";
    }
    for (const Person& p : people) {
      if (platform == Platform::kCanvas) {
        text += fmt::format("\"{}, {}\",{},{},{},A,{}\n", p.family, p.given, p.number, p.id,
                            p.login, p.team);
      } else if (platform == Platform::kMoodle) {
        text += fmt::format("Participant {},{},{},{},Submitted - ,{},,100,{},-\n", p.number,
                            p.name(), p.id, p.login, p.team,
                            p.day == 0 ? "-" : fmt::format("{} March 2024 10:00", p.day));
      } else {
        text += fmt::format("{},{},{},{}\n", p.name(), p.id, p.login, p.team);
      }
    }
    return text;
  }

  Random random_;
  fs::path folder_;
  bool tidy_;
  int serial_ = 0;
  Files attempts_;
};

}  // namespace grader::course
