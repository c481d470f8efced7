// Times CGAL's arrangement of the curves on standard input; prints "seconds bounded_faces".
//
//   driver RUNS BUDGET_SECONDS keep|cancel < curves
//
// Compile with -DLINES, -DCIRCLES or -DBEZIERS. A line of input is one curve: its control
// points, or a circle's centre and radius. With "cancel", the faces are counted in a second,
// untimed arrangement that lacks the edges drawn equally often in both directions, as geom's does.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

#include <CGAL/Arr_curve_data_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Union_find.h>

using Numbers = std::vector<double>;

#if defined(LINES)
#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
using Traits = CGAL::Arr_segment_traits_2<CGAL::Epeck>;

Traits::Curve_2 make_curve(const Numbers& ends) {
  return {Traits::Point_2(ends[0], ends[1]), Traits::Point_2(ends[2], ends[3])};
}
#elif defined(CIRCLES)
#include <CGAL/Arr_circle_segment_traits_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
using Traits = CGAL::Arr_circle_segment_traits_2<CGAL::Epeck>;

Traits::Curve_2 make_curve(const Numbers& circle) {
  const CGAL::Epeck::Point_2 centre(circle[0], circle[1]);
  return {centre, CGAL::Epeck::FT(circle[2]), CGAL::COUNTERCLOCKWISE};
}
#elif defined(BEZIERS)
#include <CGAL/Arr_Bezier_curve_traits_2.h>
#include <CGAL/CORE_algebraic_number_traits.h>
#include <CGAL/Cartesian.h>
using Core = CGAL::CORE_algebraic_number_traits;
using RationalKernel = CGAL::Cartesian<Core::Rational>;
using AlgebraicKernel = CGAL::Cartesian<Core::Algebraic>;
using Traits = CGAL::Arr_Bezier_curve_traits_2<RationalKernel, AlgebraicKernel, Core>;

Traits::Curve_2 make_curve(const Numbers& coordinates) {
  std::vector<RationalKernel::Point_2> controls;
  for (auto x = coordinates.begin(); x != coordinates.end(); x += 2)
    controls.emplace_back(Core::Rational(x[0]), Core::Rational(x[1]));
  return {controls.begin(), controls.end()};
}
#endif

struct Outcome {
  double seconds;
  std::size_t bounded_faces;
};

std::vector<Numbers> read_input() {
  std::vector<Numbers> input;
  std::string text;
  while (std::getline(std::cin, text)) {
    std::istringstream words(text);
    Numbers& numbers = input.emplace_back();
    for (double number; words >> number;) numbers.push_back(number);
  }
  return input;
}

double cpu_seconds() {
  timespec time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

// The curves are made anew for each run, because they remember exact values once computed.
Outcome arrange(const std::vector<Numbers>& input) {
  std::vector<Traits::Curve_2> curves;
  std::transform(input.begin(), input.end(), std::back_inserter(curves), make_curve);
  CGAL::Arrangement_2<Traits> arrangement;
  const double start = cpu_seconds();
  CGAL::insert(arrangement, curves.begin(), curves.end());
  return {cpu_seconds() - start, arrangement.number_of_faces() - 1};
}

// Each x-monotone piece carries +1 if drawn rightward, else -1; CGAL adds these where they overlap.
std::size_t bounded_faces_after_cancelling(const std::vector<Numbers>& input) {
  using Signed = CGAL::Arr_curve_data_traits_2<Traits, int, std::plus<int>>;
  Signed signed_traits;
  const Traits& traits = signed_traits;
  std::vector<Signed::X_monotone_curve_2> pieces;
  for (const Numbers& numbers : input) {
    std::vector<CGAL::Object> parts;
    traits.make_x_monotone_2_object()(make_curve(numbers), std::back_inserter(parts));
    for (const CGAL::Object& part : parts)
      if (const auto* piece = CGAL::object_cast<Traits::X_monotone_curve_2>(&part)) {
        const bool rightward = traits.compare_endpoints_xy_2_object()(*piece) == CGAL::SMALLER;
        pieces.emplace_back(*piece, rightward ? 1 : -1);
      }
  }
  CGAL::Arrangement_2<Signed> arrangement(&signed_traits);
  CGAL::insert(arrangement, pieces.begin(), pieces.end());

  // Joining faces in a union-find is linear; removing edges from a large face is not.
  using Face = CGAL::Arrangement_2<Signed>::Face_handle;
  CGAL::Union_find<Face> faces;
  std::unordered_map<Face, CGAL::Union_find<Face>::handle> set_of;
  for (Face face : arrangement.face_handles()) set_of[face] = faces.make_set(face);
  for (auto edge : arrangement.edge_handles())
    if (edge->curve().data() == 0)
      faces.unify_sets(set_of[edge->face()], set_of[edge->twin()->face()]);
  return faces.number_of_sets() - 1;
}

int main(int argc, char** argv) {
  if (argc != 4) {
    std::fprintf(stderr, "usage: %s RUNS BUDGET_SECONDS keep|cancel < curves\n", argv[0]);
    return 2;
  }
  const int runs = std::stoi(argv[1]);
  const double budget = std::stod(argv[2]);
  const std::vector<Numbers> input = read_input();

  Outcome best = arrange(input);
  double spent = best.seconds;
  for (int run = 1; run < runs && spent < budget; ++run) {
    const double seconds = arrange(input).seconds;
    best.seconds = std::min(best.seconds, seconds);
    spent += seconds;
  }
  if (std::string(argv[3]) == "cancel") best.bounded_faces = bounded_faces_after_cancelling(input);
  std::printf("%.9f %zu\n", best.seconds, best.bounded_faces);
}
